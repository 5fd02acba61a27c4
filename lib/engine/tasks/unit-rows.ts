import { readClaimedPath } from '@/lib/engine/artifacts/claimed-path'
import type { FileIntent, Unit, UnitFile } from '@/lib/engine/artifacts/design'
import type { Criterion } from '@/lib/engine/artifacts/scope'
import { isBlank } from '@/lib/engine/limits'

/** A unit's criteria, without the blank rows that someone has yet to fill in. */
export function criteriaOf(unit: Pick<Unit, 'criteria'>): Criterion[] {
  return unit.criteria.filter(({ text }) => !isBlank(text)).map(({ id, text }) => ({ id, text: text.trim() }))
}

/** Tidied until it changes no more, so that a plan read back from its file has the same paths. */
function tidyPath(typed: string): string {
  const { kind, path } = readClaimedPath(typed)
  const tidy = kind === 'folder' ? `${path}/` : path
  return tidy === typed ? tidy : tidyPath(tidy)
}

/** A unit's paths of one intent, each once, without blank rows. */
export function pathsOf(unit: Pick<Unit, 'files'>, intent: FileIntent): string[] {
  const paths = unit.files.filter((file) => file.intent === intent).map(({ path }) => tidyPath(path))
  return [...new Set(paths.filter((path) => !isBlank(path)))]
}

/** A unit's files other than its tests, without blank rows. */
export function changedFilesOf(unit: Pick<Unit, 'files'>): UnitFile[] {
  return unit.files.flatMap(({ path, intent }) =>
    intent === 'test' || isBlank(path) ? [] : { path: tidyPath(path), intent },
  )
}

/** The test paths that can be handed to a task: a folder or a glob is no file of its own. */
export function testsOf(unit: Pick<Unit, 'files'>): string[] {
  return pathsOf(unit, 'test').filter((path) => readClaimedPath(path).kind === 'file')
}

export function isInsideRepository(path: string): boolean {
  return readClaimedPath(path).kind !== 'outside' && !path.split('/').includes('.git')
}
