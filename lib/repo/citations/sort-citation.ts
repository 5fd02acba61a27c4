import { cite, type Citation } from './cite'
import { followLines } from './follow-lines'
import type { Change, HistoryReader } from './history-reader'

export interface Sorted {
  state: 'unchanged' | 'moved' | 'changed' | 'gone'
  /** The lines at the head. Null when nothing stands in their place. */
  now: Citation | null
}

/** Whether a commit's changes are expected, so that they raise nothing. */
export type IsExpected = (change: Change) => boolean

async function compare(history: HistoryReader, citation: Citation, commit: string): Promise<Sorted> {
  const before = await history.lines(citation.commit, citation.path)
  const isRenamed = before !== null && (await history.lines(commit, citation.path)) === null
  const path = isRenamed ? (await history.renames(citation.commit, commit)).get(citation.path) : citation.path
  const after = path === undefined ? null : await history.lines(commit, path)
  if (path === undefined || after === null) return { state: 'gone', now: null }

  // If a force-push took the old commit away, the stored lines are all that is known of it.
  const span = { start: before ? citation.startLine - 1 : 0, length: citation.lines.length }
  const followed = followLines(before ?? citation.lines, after, span)
  if (followed.state === 'gone') return { state: 'gone', now: null }
  const { start, length } = followed.span
  const now = cite({ commit, path, startLine: start + 1, lines: after.slice(start, start + length) })
  if (followed.state === 'changed') return { state: 'changed', now }
  return { state: path === citation.path && now.startLine === citation.startLine ? 'unchanged' : 'moved', now }
}

/** A merge is expected if it says so itself, or if all that it brought to this file is. */
async function expects(history: HistoryReader, change: Change, path: string, isExpected: IsExpected): Promise<boolean> {
  const [onto, merged] = change.parents
  if (isExpected(change)) return true
  if (onto === undefined || merged === undefined) return false
  const brought = (await history.commits(onto, change.id)).filter(({ files }) => files.includes(path))
  return brought.length > 0 && brought.every(isExpected)
}

/** Follows the lines a commit at a time, which tells who changed them, and keeps hold of a file renamed by steps. */
async function trace(
  history: HistoryReader,
  citation: Citation,
  head: string,
  isExpected: IsExpected,
): Promise<Sorted> {
  let accepted = citation
  let tracked = citation
  for (const change of await history.mainline(citation.commit, head)) {
    if (!change.files.includes(tracked.path)) continue
    // What differed before this commit, as after a force-push, is not its doing.
    const parent = change.parents[0]
    const start = parent === undefined ? accepted : await intactAt(history, accepted, tracked, parent)
    const step = await compare(history, start ?? tracked, change.id)
    const isAccepted =
      start !== null &&
      (step.state === 'unchanged' ||
        step.state === 'moved' ||
        (await expects(history, change, tracked.path, isExpected)))
    if (step.now === null) {
      if (isAccepted) return { state: 'moved', now: null }
      break
    }
    tracked = step.now
    if (isAccepted) accepted = step.now
  }
  const last = await compare(history, accepted, head)
  if (last.state !== 'gone') return last.state === 'changed' ? last : { ...last, state: 'moved' }
  const { now } = await compare(history, tracked, head)
  return now ? { state: now.hash === accepted.hash ? 'moved' : 'changed', now } : last
}

/** Where the accepted lines stand at a commit, if nobody has changed them. */
async function intactAt(
  history: HistoryReader,
  accepted: Citation,
  tracked: Citation,
  commit: string,
): Promise<Citation | null> {
  const { state, now } = await compare(history, accepted, commit)
  return (state === 'unchanged' || state === 'moved') && now?.path === tracked.path ? now : null
}

/** What has become of cited lines at `head`. Lines that only expected commits changed or removed count as moved. */
export async function sortCitation(
  history: HistoryReader,
  citation: Citation,
  head: string,
  isExpected: IsExpected,
): Promise<Sorted> {
  const direct = await compare(history, citation, head)
  if (direct.state === 'unchanged' || direct.state === 'moved' || !(await history.has(citation.commit))) return direct
  return trace(history, citation, head, isExpected)
}
