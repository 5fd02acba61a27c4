import { readClaimedPath } from '@/lib/engine/artifacts/claimed-path'
import type { Plan } from '@/lib/engine/plan/plan'
import { liveTasks } from '@/lib/engine/tasks/task'

/** Anything longer is no real path, and would not fit an index. */
const LONGEST_PATH = 600

/** The paths that a plan's units and tasks change, as they were typed. */
export function changedPathsOf({ design, tasks }: Plan): string[] {
  const ofUnits = (design?.units ?? []).flatMap(({ files }) => files.map(({ path }) => path))
  const ofTasks = liveTasks(tasks).flatMap(({ files, test }) => [
    ...files.create,
    ...files.modify,
    ...files.delete,
    test ?? '',
  ])
  return [...new Set([...ofUnits, ...ofTasks])]
}

/** The files, folders and globs that a plan touches: true for one that it changes, false for one that it only cites. */
export function footprintOf(plan: Plan): Map<string, boolean> {
  if (plan.status !== 'open') return new Map()
  const cited = [...plan.citations, ...(plan.research?.patterns ?? []).map(({ citation }) => citation)]
  const touched = [
    ...cited.map(({ path }) => [path, false] as const),
    ...changedPathsOf(plan)
      .map(readClaimedPath)
      .filter(({ kind }) => kind !== 'outside' && kind !== 'empty')
      .map(({ kind, path }) => [kind === 'folder' ? `${path}/` : path, true] as const),
  ]
  return new Map(touched.filter(([path]) => path.length <= LONGEST_PATH))
}
