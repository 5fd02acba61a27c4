import { looseNameKey } from '@/lib/repo/text/term-keys'
import { stemsOf } from '@/lib/text/index-terms'
import type { Evidence } from './evidence'
import type { WeighedTerm } from './text-signals'

export const LOOSELY_RELATED = 'Only loosely related to the request'

const MOST_REASONS = 4
const MOST_QUOTED = 4
const TERMS_CONSIDERED = 30

export function quoted(words: readonly string[]): string {
  const list = [...new Set(words)].slice(0, MOST_QUOTED).map((word) => `“${word}”`)
  return list.length < 2 ? list.join('') : `${list.slice(0, -1).join(', ')} and ${list.at(-1)}`
}

export function tellingTerms({ text }: Evidence): WeighedTerm[] {
  const known = text.terms.filter(({ isFiller }) => !isFiller)
  return known.sort((a, b) => b.share - a.share).slice(0, TERMS_CONSIDERED)
}

function tieReason({ corpus, signals }: Evidence, file: number, leader: number): string | null {
  const leaderPath = corpus.files[leader]?.path
  if (file === leader) return null
  if (corpus.graph.imports[leader]?.includes(file)) return `Imported by ${leaderPath}`
  if (corpus.graph.importers[leader]?.includes(file)) return `Imports ${leaderPath}`
  return (signals.changesWithLead[file] ?? 0) >= 0.25 ? 'Often changes together with the leading files' : null
}

/** Why a file ranks where it does, strongest first. `terms` are the telling ones; `leader` is the first file of the ranking. */
export function reasonsForFile(
  evidence: Evidence,
  terms: readonly WeighedTerm[],
  file: number,
  leader: number,
): string[] {
  const { corpus, query, signals, names, history } = evidence
  const holds = (key: number): boolean => corpus.content.chunksWith(key, file).length > 0
  const pathStems = new Set(stemsOf(corpus.paths.modules[file] ?? ''))
  const inPath = terms.filter(({ stem }) => pathStems.has(stem)).map(({ word }) => word)
  const inText = terms.filter(({ key, kind }) => kind !== 'joined' && holds(key)).map(({ word }) => word)
  const defined = query.names
    .filter(({ text, looksLikeCode }, index) => looksLikeCode && names.definers[index] && holds(looseNameKey(text)))
    .map(({ text }) => text)
  const [closest] = (corpus.timeline.commitsOfFile[file] ?? [])
    .filter((commit) => (history.commitCover[commit] ?? 0) >= 0.35 && corpus.timeline.filesOfCommit[commit]?.length)
    .sort((a, b) => (history.commitScores[b] ?? 0) - (history.commitScores[a] ?? 0))
  const subject = corpus.messages.summaries[closest ?? -1]?.subject

  const reasons = [
    (signals.innermostFrame[file] ?? 0) > 0
      ? 'Appears in the stack trace'
      : (signals.mention[file] ?? 0) > 0.5 && 'Named in the request',
    defined.length > 0 && `Defines ${quoted(defined)}`,
    inPath.length > 0 && `Its path has ${quoted(inPath)}`,
    inText.length > 0 && `Mentions ${quoted(inText)}`,
    subject !== undefined && `Changed by a similar commit: “${subject}”`,
    tieReason(evidence, file, leader),
  ].filter((reason) => typeof reason === 'string')
  return reasons.length > 0 ? reasons.slice(0, MOST_REASONS) : [LOOSELY_RELATED]
}

export function reasonsForCommit(evidence: Evidence, commit: number, relevantFiles: ReadonlySet<number>): string[] {
  const { messages, timeline, files } = evidence.corpus
  const words = tellingTerms(evidence).filter(({ key }) => messages.chunksWith(key, commit).length > 0)
  const match = timeline.filesOfCommit[commit]?.find((file) => relevantFiles.has(file))
  return [
    words.length > 0 ? `Its message mentions ${quoted(words.map(({ word }) => word))}` : 'Its message is worded alike',
    ...(match === undefined ? [] : [`Changed ${files[match]?.path}, which matches`]),
  ]
}
