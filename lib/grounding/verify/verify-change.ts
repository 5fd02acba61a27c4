import { readClaimedPath } from '@/lib/engine/artifacts/claimed-path'
import { refuse, Refused } from '@/lib/engine/refusal'
import type { PromisedSymbol } from '@/lib/engine/tasks/commits'
import { openAuditSource } from '@/lib/grounding/audit/audit-source'
import { summaryPathOf } from '@/lib/grounding/audit/related-files'
import { isTestPath } from '@/lib/repo/files/classify'
import { commitBefore, mergeBase, realChanges } from '@/lib/repo/git/real-changes'
import { planAt, type PlanAt, type PlannedTask } from './planned-tasks'
import { outsidePaths, touchedPaths } from './planned-work'
import { promisedNames, symbolFinder } from './promised-symbols'

export interface VerifyRequest {
  text: string
  /** Where the plan's file lies in the repository, if it does. */
  path: string | null
  tag?: string
  gitDir: string
  /** Full ids. */
  base: string
  head: string
}

export interface VerifiedTask {
  id: string
  title: string
  line: number
  done: boolean
  backed: boolean
  /** It names no file, nor do its subtasks, so no change can speak for or against it. */
  unverifiable: boolean
  /** It was ticked before this change, and is backed by one that came since the plan did. */
  earlier: boolean
  changed: string[]
  untouched: string[]
  /** Null when it names no test. */
  test: 'changed' | 'unchanged' | 'missing' | null
  symbols: PromisedSymbol[]
}

export interface Verification {
  format: string
  /** What the plan is for, in its own words. */
  request: string
  /** The commit at which the change left its base. */
  from: string
  changed: string[]
  tasks: VerifiedTask[]
  outside: string[]
}

async function changedBetween(gitDir: string, from: string, to: string): Promise<string[]> {
  return ((await realChanges(gitDir, [{ from, to }])).get(to) ?? []).map(({ path }) => path)
}

/** One plan is often carried out in several changes, and each finds the ticks of those before it. */
async function backedEarlier(
  { gitDir, path, tag }: VerifyRequest,
  from: string,
  tasks: PlannedTask[],
): Promise<string[]> {
  if (path === null || tasks.length === 0) return []
  const source = await openAuditSource({ gitDir, commit: from, path })
  const text = await source.read(path)
  const start = text === null ? null : await commitBefore(gitDir, from, path)
  if (text === null || start === null) return []
  const changed = await changedBetween(gitDir, start, from)
  const then = await planAt({ text, path, tag }, source, changed).catch((error: unknown) => {
    if (error instanceof Refused) return null
    throw error
  })
  const proven = (then?.tasks ?? []).filter(
    ({ status, paths }) => status === 'completed' && touchedPaths(paths, changed).length > 0,
  )
  // A task's number shifts when another is put before it, and titles such as "Write the tests" repeat.
  return tasks.flatMap(({ id, title, paths }) =>
    proven.some((each) => each.title === title) && touchedPaths(paths, changed).length > 0 ? id : [],
  )
}

/** A parent's work is that of its subtasks too. */
function withSubtasks({ tasks }: PlanAt): Map<string, string[]> {
  const paths = new Map(tasks.map((task) => [task.id, task.paths]))
  for (const { id, parentId } of tasks.toReversed()) {
    const above = parentId === null ? undefined : paths.get(parentId)
    if (parentId !== null && above) paths.set(parentId, [...above, ...(paths.get(id) ?? [])])
  }
  return paths
}

/** Compares what `head` brings to `base` with a plan of any format. Throws `Refused` when it cannot. */
export async function verifyChange(request: VerifyRequest): Promise<Verification> {
  const { gitDir, base, head, path } = request
  const [from, source] = await Promise.all([
    mergeBase(gitDir, base, head),
    openAuditSource({ gitDir, commit: head, path }),
  ])
  if (from === null)
    refuse('invalid', 'The base and the head share no commit in this clone. If it is shallow, fetch its whole history.')
  const ownFiles = [path, summaryPathOf(path ?? '')]
  const changed = (await changedBetween(gitDir, from, head)).filter((each) => !ownFiles.includes(each))
  const plan = await planAt(request, source, changed)
  const allPaths = withSubtasks(plan)
  const isTouched = ({ id }: PlannedTask): boolean => touchedPaths(allPaths.get(id) ?? [], changed).length > 0
  const doubted = plan.tasks.filter((task) => task.status === 'completed' && !isTouched(task))
  const earlier = new Set(await backedEarlier(request, from, doubted))

  const promised = new Map(
    plan.tasks.filter(isTouched).map((task) => [task, promisedNames([task.title, task.criterion, task.details])]),
  )
  const searched = [...promised].flatMap(([task, names]) => (names.length > 0 ? [...task.paths, ...changed] : []))
  const find = await symbolFinder(
    gitDir,
    head,
    searched.filter((each) => !isTestPath(each)),
  )

  const tasks = plan.tasks.map((task): VerifiedTask => {
    const { id, title, line, paths, tests } = task
    const touched = touchedPaths(paths, changed)
    const isMissing = tests.some((test) => source.tree.expand(readClaimedPath(test)).length === 0)
    const isTested = tests.some((test) => touched.includes(test))
    const isEarlier = earlier.has(id) || plan.tasks.some((each) => each.parentId === id && earlier.has(each.id))
    return {
      id,
      title,
      line,
      done: task.status === 'completed',
      backed: isTouched(task) || isEarlier,
      unverifiable: allPaths.get(id)?.length === 0,
      earlier: isEarlier && !isTouched(task),
      changed: touched,
      untouched: paths.filter((each) => !touched.includes(each)),
      test: tests.length === 0 ? null : isMissing ? 'missing' : isTested ? 'changed' : 'unchanged',
      symbols: find(promised.get(task) ?? []),
    }
  })
  const asked = [plan.title, plan.overview].join('\n\n').trim()
  return { format: plan.format, request: asked, from, changed, tasks, outside: outsidePaths(plan.paths, changed) }
}

/** A tick that the change does not bear out. */
export function isFalseTick({ done, backed, unverifiable }: VerifiedTask): boolean {
  return done && !backed && !unverifiable
}
