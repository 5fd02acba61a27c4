import {
  finding,
  taskName,
  type AuditFinding,
  type ImportedPlan,
  type ImportedTask,
} from '@/lib/engine/import/imported-plan'
import { isFinished } from '@/lib/engine/tasks/task'
import { readAnyPlan } from '@/lib/formats/import/read-any-plan'
import { placeAbsolutePaths } from './absolute-paths'
import { checkLines, checkSymbols } from './audit-contents'
import { auditPaths } from './audit-paths'
import { openAuditSource, type AuditPlace } from './audit-source'
import { checkMustHaves } from './must-haves'
import { readRelated } from './related-files'

export interface AuditRequest {
  text: string
  /** Without one, paths are not checked. */
  repository: AuditPlace | null
  /** A GSD summary lies beside the file. */
  hasSummary?: boolean
  /** Which plan to read, of a file that holds several. */
  tag?: string
}

/** A parent is done when its subtasks are, and its criterion speaks for them. */
function withoutCriterion(tasks: ImportedTask[]): AuditFinding[] {
  const parents = new Set(tasks.map(({ parentId }) => parentId))
  const covered = new Set<string | null>()
  return tasks.flatMap(({ id, parentId, criterion, status, line }) => {
    if (criterion !== null || covered.has(parentId)) covered.add(id)
    if (covered.has(id) || parents.has(id) || isFinished(status)) return []
    return finding('warning', 'no-criterion', line, `${taskName({ id })} does not say how to tell that it is done.`)
  })
}

/** Reads a plan of any known format and checks it. Throws `Refused` when it cannot be read. */
export async function auditPlan({ text, repository, hasSummary = false, tag }: AuditRequest): Promise<ImportedPlan> {
  const plan = readAnyPlan(text, tag)
  const { tasks, mustHaves = [] } = plan
  const source = repository && (await openAuditSource(repository))
  placeAbsolutePaths(plan, source)
  const related = source && (await readRelated(plan, source, repository.path))
  const done = new Set(related?.done)
  for (const task of tasks) if (done.has(task.id) || (hasSummary && plan.format === 'gsd')) task.status = 'completed'

  const isDone = tasks.every(({ status }) => isFinished(status))
  const ofPaths = related ? await auditPaths(plan, source, related, text) : []
  const grounded = related
    ? [
        related.findings,
        ofPaths,
        await checkLines(plan, source),
        await checkSymbols(plan, source, text, ofPaths),
        await checkMustHaves(mustHaves, isDone, source),
      ]
    : []
  const findings = [plan.findings, ...grounded, withoutCriterion(tasks)].flat()
  return {
    ...plan,
    mentions: undefined,
    findings: findings.sort((a, b) => a.severity.localeCompare(b.severity) || a.line - b.line),
  }
}
