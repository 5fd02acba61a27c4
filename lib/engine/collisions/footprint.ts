import { readClaimedPath } from '@/lib/engine/artifacts/claimed-path'
import type { Plan } from '@/lib/engine/plan/plan'
import { liveTasks } from '@/lib/engine/tasks/task'

/** Anything longer is no real path, and would not fit an index. */
const LONGEST_PATH = 600

/** The files, folders and globs that a plan touches: true for one that it changes, false for one that it only cites. */
export function footprintOf(plan: Plan): Map<string, boolean> {
  if (plan.status !== 'open') return new Map()
  const cited = [...plan.citations, ...(plan.research?.patterns ?? []).map(({ citation }) => citation)]
  const changed = [
    ...(plan.design?.units ?? []).flatMap(({ files }) => files.map(({ path }) => path)),
    ...liveTasks(plan.tasks).flatMap(({ files, test }) => [
      ...files.create,
      ...files.modify,
      ...files.delete,
      test ?? '',
    ]),
  ]
  const touched = [
    ...cited.map(({ path }) => [path, false] as const),
    ...[...new Set(changed)]
      .map(readClaimedPath)
      .filter(({ kind }) => kind !== 'outside' && kind !== 'empty')
      .map(({ kind, path }) => [kind === 'folder' ? `${path}/` : path, true] as const),
  ]
  return new Map(touched.filter(([path]) => path.length <= LONGEST_PATH))
}
