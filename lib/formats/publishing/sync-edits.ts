import { mergeLines } from './merge-lines'
import { inStyleOf, isSameText, joinParts, namesIn, splitParts, withLineFeeds, withPart, type Parts } from './parts'
import { CHECKBOX, CRITERION_PART, type Revision } from './read-statuses'
import { isBoardsOwn, kindOf, pathOf, withVersion, type Source, type TrackedFile } from './tracked-file'

/** A branch as it was just fetched. */
export interface Side extends Source {
  isDefault: boolean
  /** The plan's files there, by path. */
  texts: Map<string, string>
  /** What they have held on the target branch since it was last read, oldest first. */
  earlier: { path: string; text: string }[]
  /** Which commits of the plan's branch it is known to contain. A squash leaves no such trace. */
  contains: Set<string>
}

/** A line that is gone weighs more than any number of new ones: a wrong base must not pass for a deletion. */
function distance(one: string, other: string): number {
  const counts = new Map<string, number>()
  for (const line of withLineFeeds(one).split('\n')) counts.set(line, (counts.get(line) ?? 0) + 1)
  for (const line of withLineFeeds(other).split('\n')) counts.set(line, (counts.get(line) ?? 0) - 1)
  return [...counts.values()].reduce((sum, count) => sum + (count > 0 ? count * other.length : -count), 0)
}

/**
 * The target branch may hold any earlier publish, so its text is taken to be an edit of the version most like it. It
 * never goes back behind one that it has held: that is someone's edit.
 */
function baseOnMain({ towardsMain, paths }: TrackedFile, text: string, side: Side): number {
  const closest = (floor: number, held: string): number => {
    const distances = towardsMain.map((version, at) => (at < floor ? Infinity : distance(version.text, held)))
    return distances.indexOf(Math.min(...distances))
  }
  const merged = towardsMain.findLastIndex(({ commit }) => side.contains.has(commit))
  const earlier = side.earlier.filter(({ path }) => paths.includes(path)).map((version) => version.text)
  return [...earlier, text].reduce(closest, merged)
}

/** Ticks are merged as statuses, so here they are put back to what the board wrote. */
function withoutTicks(path: string, text: string, written: Parts): Parts {
  if (kindOf(path) === 'checklist') return splitParts(path, text.replace(/\[.?\](?=\s+\**T\d)/g, '[ ]'))
  const parts = splitParts(path, text)
  const criterion = parts.get(CRITERION_PART)
  if (criterion === undefined || kindOf(path) !== 'task') return parts
  const mark = CHECKBOX.exec(written.get(CRITERION_PART) ?? '')?.[2] ?? ' '
  return parts.set(CRITERION_PART, criterion.replace(CHECKBOX, `$1${mark}`))
}

/** Two branches' versions of a text that is not the board's. Neither is dropped. */
function bothOf(one: string, other: string): string {
  const known = new Set(one.split('\n'))
  return [one, ...other.split('\n').filter((line) => !known.has(line))].join('\n')
}

function withEdits(file: TrackedFile, revision: Revision, { branch, commit }: Source): TrackedFile {
  const path = pathOf(file)
  const written = splitParts(path, file.written)
  const [before, after] = [withoutTicks(path, revision.before, written), withoutTicks(path, revision.after, written)]
  const isChecklist = kindOf(path) === 'checklist'
  let shared = isChecklist ? withoutTicks(path, file.shared, written) : splitParts(path, file.shared)
  let { sources, kept, contested } = file
  for (const name of namesIn(before, after).filter((part) => !isBoardsOwn(path, part))) {
    const [old, edited, known] = [before.get(name) ?? '', after.get(name) ?? '', shared.get(name) ?? '']
    if (old === edited || known === edited || (known !== old && isSameText(old, edited))) continue
    const merged = isSameText(known, old) ? edited : mergeLines(old, known, edited)
    const isOthers = isChecklist || !written.has(name) || known !== written.get(name)
    const unmerged = isOthers && !name.startsWith('key:') ? bothOf(known, edited) : edited
    shared = withPart(shared, name, merged ?? unmerged, after)
    sources = { ...sources, [name]: { branch, commit } }
    kept = kept.filter((other) => other !== name)
    if (merged === null && written.has(name) && !contested.includes(name)) contested = [...contested, name]
  }
  const isRestyled = inStyleOf(revision.before, '\n') !== inStyleOf(revision.after, '\n')
  const text = inStyleOf(isRestyled ? revision.after : file.shared, joinParts(shared))
  return { ...file, shared: text, sources, kept, contested }
}

/** Takes in what a branch has changed in a file since it was last seen. A file that is not there says nothing. */
export function syncEdits(file: TrackedFile, side: Side): { file: TrackedFile; revision: Revision | null } {
  const after = file.paths.map((path) => side.texts.get(path)).find((text) => text !== undefined)
  if (after === undefined) return { file, revision: null }
  const { commit } = side
  const { towardsMain, onBranch } = file
  const base = side.isDefault ? baseOnMain(file, after, side) : -1
  const before = side.isDefault ? (towardsMain[base]?.text ?? '') : onBranch
  const seen = side.isDefault
    ? { towardsMain: [{ commit, text: after }, ...towardsMain.slice(base + 1)] }
    : { onBranch: after, towardsMain: before === after ? towardsMain : withVersion(towardsMain, commit, after) }
  if (before === after) return { file: { ...file, ...seen }, revision: null }
  const revision = { path: pathOf(file), before, after }
  return { file: { ...withEdits(file, revision, side), ...seen }, revision }
}
