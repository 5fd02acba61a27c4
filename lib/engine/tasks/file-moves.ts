import { FILE_INTENTS, type Unit, type UnitFile } from '@/lib/engine/artifacts/design'
import { baseName } from './criterion-files'
import { pathsOf } from './unit-rows'

/** A row of a unit's files that was mended, or with no `to` removed. */
export interface FileMove {
  from: UnitFile
  to: UnitFile | null
}

/** For each path that is gone, the one that took its place, if any. */
export type Renames = Map<string, string | null>

/** A unit's files as tasks name them. */
export function rowsOf(unit: Pick<Unit, 'files'>): UnitFile[] {
  return FILE_INTENTS.flatMap((intent) => pathsOf(unit, intent).map((path) => ({ path, intent })))
}

function without(rows: UnitFile[], others: UnitFile[]): UnitFile[] {
  const known = new Set(others.map(({ intent, path }) => `${intent} ${path}`))
  return rows.filter(({ intent, path }) => !known.has(`${intent} ${path}`))
}

/**
 * Rows have no ids, so a row that went is paired with a new one by its path, or else by its file's name. What is left
 * is paired in order when as many came as went, which is how a path that is typed over looks.
 */
export function pairRows(gone: UnitFile[], added: UnitFile[]): FileMove[] {
  const moves = gone.map((from): FileMove => ({ from, to: null }))
  const free = new Set(added)
  const pair = (fits: (from: UnitFile, to: UnitFile) => boolean): void => {
    for (const move of moves.filter(({ to }) => !to)) {
      move.to = [...free].find((to) => fits(move.from, to)) ?? null
      if (move.to) free.delete(move.to)
    }
  }
  pair((from, to) => from.path === to.path)
  pair((from, to) => baseName(from.path) === baseName(to.path))
  if (moves.filter(({ to }) => !to).length === free.size) pair(() => true)
  return moves
}

export function movesBetween(before: UnitFile[], after: UnitFile[]): FileMove[] {
  const [old, now] = [rowsOf({ files: before }), rowsOf({ files: after })]
  return pairRows(without(old, now), without(now, old))
}

/** `unit` is as the moves left it. */
export function renamesOf(moves: FileMove[], unit: Pick<Unit, 'files'>): Renames {
  const listed = new Set(rowsOf(unit).map(({ path }) => path))
  return new Map(
    moves.filter(({ from }) => !listed.has(from.path)).map(({ from, to }) => [from.path, to?.path ?? null]),
  )
}

/** Whole paths only, and none that could be a plain word, as half of one that is still being typed may be. */
export function renamedIn(text: string, renames: Renames): string {
  let renamed = text
  for (const [from, to] of renames) {
    if (to === null || ![from, to].every((path) => /[./]/.test(path))) continue
    const whole = new RegExp(`(?<![\\w./-])${from.replace(/[^\w]/g, '\\$&')}(?![\\w/-]|\\.\\w)`, 'g')
    renamed = renamed.replace(whole, () => to)
  }
  return renamed
}
