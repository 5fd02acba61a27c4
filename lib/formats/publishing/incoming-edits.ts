import { mergeLines } from './merge-lines'
import { inStyleOf, isSameText, joinParts, namesIn, splitParts, withPart } from './parts'
import { isBoardsOwn, kindOf, pathOf, type Source, type TrackedFile } from './tracked-file'

/** A part of a file in which the repository differs from what the board wrote. */
export interface IncomingEdit {
  part: string
  /** `kept`: accepted to stay in the file. `conflict`: the board has changed the same lines. */
  state: 'proposal' | 'kept' | 'conflict'
  source: Source | null
  /** As the board has it now. */
  ours: string
  /** The repository's text; unless it is a conflict, with the board's other changes merged in. */
  theirs: string
}

/** `current` is the file as the board would write it now. Parts that the board never had are none of its business. */
export function incomingEdits(file: TrackedFile, current: string): IncomingEdit[] {
  const path = pathOf(file)
  if (file.shared === file.written || kindOf(path) === 'checklist') return []
  const [written, shared, board] = [
    splitParts(path, file.written),
    splitParts(path, file.shared),
    splitParts(path, current),
  ]
  return namesIn(board, written).flatMap((part): IncomingEdit | [] => {
    const [base, theirs, ours] = [written.get(part) ?? '', shared.get(part) ?? '', board.get(part) ?? '']
    if (isBoardsOwn(path, part) || isSameText(base, theirs) || isSameText(ours, theirs)) return []
    const merged = file.contested.includes(part) ? null : mergeLines(base, ours, theirs)
    if (merged === ours) return []
    const state = merged === null ? 'conflict' : file.kept.includes(part) ? 'kept' : 'proposal'
    return { part, state, source: file.sources[part] ?? null, ours, theirs: merged ?? theirs }
  })
}

/** The file once a part is decided: the board has `current`, and the repository is to have `text` for that part. */
export function settled(file: TrackedFile, part: string, current: string, text: string, isKept: boolean): TrackedFile {
  const path = pathOf(file)
  const board = splitParts(path, current)
  const put = (into: string, body: string): string => joinParts(withPart(splitParts(path, into), part, body, board))
  const others = (parts: string[]): string[] => parts.filter((other) => other !== part)
  return {
    ...file,
    written: put(file.written, board.get(part) ?? ''),
    shared: inStyleOf(file.shared, put(file.shared, text)),
    kept: [...others(file.kept), ...(isKept ? [part] : [])],
    contested: others(file.contested),
  }
}
