import { finding, type AuditFinding, type ImportedPlan } from '@/lib/engine/import/imported-plan'
import { Refused } from '@/lib/engine/refusal'
import { readAnyPlan } from '@/lib/formats/import/read-any-plan'
import { readTicks } from '@/lib/formats/task-index'
import type { AuditSource } from './audit-source'

const MOST_EARLIER_PLANS = 40
const GSD_PLAN = /(?:^|\/)(\d+(?:\.\d+)?-\d+[a-z]?)-PLAN\.md$/i

/** What a tool's other files say of one of its plans. */
export interface Related {
  /** Ids of the tasks that are recorded as done elsewhere. */
  done: string[]
  /** The paths of earlier plans that are still to be carried out. */
  promised: Set<string>
  /** False when a plan that it depends on is missing, which may create any file. */
  isComplete: boolean
  findings: AuditFinding[]
}

export function summaryPathOf(planPath: string): string | null {
  return /PLAN\.md$/i.test(planPath) ? planPath.replace(/PLAN\.md$/i, 'SUMMARY.md') : null
}

function pathsOfPlan(text: string | null): string[] {
  try {
    return readAnyPlan(text ?? '').tasks.flatMap(({ files }) => files.map(({ path }) => path))
  } catch (error) {
    if (error instanceof Refused) return []
    throw error
  }
}

async function ofGsdPlan(plan: ImportedPlan, source: AuditSource, ownPath: string | null): Promise<Related> {
  const plans = [...source.tree.files].flatMap((path) => {
    const key = GSD_PLAN.exec(path)?.[1]
    return key === undefined ? [] : { key, path, isDone: source.tree.files.has(summaryPathOf(path) ?? '') }
  })
  // Each milestone numbers its phases anew, so a key alone names the plan only outside the archive.
  const own =
    plans.find(({ path }) => path === ownPath) ??
    plans.find(({ key, path }) => key === plan.key && !path.includes('/milestones/'))
  const needed = plan.earlierPlans ?? []
  const isEarlier = (key: string): boolean =>
    needed.some((each) => each.key === key) || key.localeCompare(plan.key ?? '', 'en', { numeric: true }) < 0
  const promised = new Set<string>()
  for (const { path } of plans.filter(({ key, isDone }) => !isDone && isEarlier(key)).slice(-MOST_EARLIER_PLANS)) {
    for (const each of pathsOfPlan(await source.read(path))) promised.add(each)
  }
  const findings = needed
    .filter((each) => !plans.some(({ key }) => key === each.key))
    .map(({ key, line }) =>
      finding('warning', 'unknown-dependency', line, `It depends on the plan ${key}, which is not in the repository.`),
    )
  return {
    done: own?.isDone ? plan.tasks.map(({ id }) => id) : [],
    promised,
    isComplete: findings.length === 0,
    findings,
  }
}

/** `ownPath` is where the plan's file lies in the repository, if that is known. */
export async function readRelated(plan: ImportedPlan, source: AuditSource, ownPath: string | null): Promise<Related> {
  if (plan.format === 'gsd') return ofGsdPlan(plan, source, ownPath)
  const ticks = readTicks((plan.key && (await source.read(`docs/tasks/${plan.key}/index.md`))) || '')
  const done = plan.tasks.map(({ id }) => id).filter((id) => ticks.get(id.toLowerCase()))
  return { done, promised: new Set(), isComplete: true, findings: [] }
}
