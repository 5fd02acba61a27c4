import picomatch from 'picomatch'
import { readClaimedPath } from '@/lib/engine/artifacts/claimed-path'
import type { Unit } from '@/lib/engine/artifacts/design'
import type { Plan } from '@/lib/engine/plan/plan'
import { pathsOfTask } from '@/lib/engine/tasks/rounds'
import type { Task } from '@/lib/engine/tasks/task'
import type { Change } from '@/lib/repo/citations/history-reader'

export interface PlanWork extends Pick<Plan, 'key' | 'title' | 'baselineCommit'> {
  design: { units: Pick<Unit, 'files'>[] } | null
  tasks: Pick<Task, 'label' | 'files' | 'test' | 'status' | 'retired'>[]
}

const PLAN_OR_TASK_ID = /(?<!\d)(\d{4}-\d\d-\d\d-\d{3,})(?:-(T\d+))?/gi
const DELIVERED: Task['status'][] = ['for-review', 'completed']

export function coversPath(typedPaths: string[], path: string): boolean {
  return typedPaths.map(readClaimedPath).some((claim) => {
    if (claim.kind === 'glob') return picomatch.isMatch(path, claim.path, { dot: true })
    return path === claim.path || path.startsWith(`${claim.path}/`)
  })
}

/** A host adds the pull request's number to the subject of a squash. */
function hasSubject(message: string, title: string): boolean {
  const plain = (text: string): string =>
    text
      .replace(/\s*\([#!]\d+\)$|\.$/, '')
      .trim()
      .toLowerCase()
  return plain(message.split('\n')[0] ?? '') === plain(title)
}

/**
 * Whether a commit carries out this plan: it names one of its tasks, or it is a squash of its work.
 *
 * Any one-file edit of a cited line "touches only the plan's files", so that cannot be enough. The plan must also have
 * passed its last gate, and the commit must show one more sign: several of the plan's files, the plan's key or title,
 * or a file whose tasks are all delivered.
 */
export function isOwnCommit(plan: PlanWork, { message, files }: Pick<Change, 'message' | 'files'>): boolean {
  const ids = [...message.matchAll(PLAN_OR_TASK_ID)].map(([, key, label]) => ({ key, label: label?.toUpperCase() }))
  const ours = ids.filter(({ key }) => key === plan.key)
  if (ours.some(({ label }) => plan.tasks.some((task) => task.label === label))) return true
  if (plan.baselineCommit === null || (ids.length > 0 && ours.length === 0)) return false

  const tasks = plan.tasks.filter(({ retired }) => !retired)
  const units = plan.design?.units ?? []
  const planned = [...units.flatMap((unit) => unit.files.map(({ path }) => path)), ...tasks.flatMap(pathsOfTask)]
  const published = files.filter((path) => path.startsWith('docs/') && path.includes(plan.key))
  const code = files.filter((path) => !published.includes(path) && path !== 'docs/plans/index.md')
  const [first] = code
  if (first === undefined || !code.every((path) => coversPath(planned, path))) return false

  if (code.length > 1 || published.length > 0 || ours.length > 0 || hasSubject(message, plan.title)) return true
  const onFile = tasks.filter((task) => task.status !== 'skipped' && coversPath(pathsOfTask(task), first))
  return onFile.length > 0 && onFile.every(({ status }) => DELIVERED.includes(status))
}
