import type { Evidence } from './evidence'
import type { Features } from './network'
import { largest, logScale, shareOf } from './scores'
import type { WeighedTerm } from './text-signals'

/** The words that say what a request is about. */
export const specificTerms = ({ text }: Evidence): WeighedTerm[] =>
  text.terms.filter(({ isFiller, kind }) => !isFiller && kind === 'word')

/** How much of the request this repository can account for, whichever files end up on top. */
export function requestFeatures(evidence: Evidence): Features {
  const { corpus, query, text, names, history, signals } = evidence
  const sum = (field: 'share' | 'titleShare', test: (term: WeighedTerm) => boolean): number =>
    text.terms.reduce((total, term) => total + (test(term) ? term[field] : 0), 0)
  const share = <Item>(items: readonly Item[], test: (item: Item) => boolean): number =>
    shareOf(items.filter(test).length, items.length)
  const specific = specificTerms(evidence)
  const identifiers = text.terms.filter(({ kind }) => kind === 'identifier')
  const phrases = query.phrases
    .map((phrase, index) => ({ ...phrase, holders: text.phraseHolders[index] ?? 0 }))
    .filter(({ isFiller }) => !isFiller)
  const titlePhrases = phrases.filter(({ inTitle }) => inTitle)
  const codeNames = names.definers.filter((_, index) => query.names[index]?.looksLikeCode)
  const isKnown = ({ holders }: { holders: number }): boolean => holders > 0
  const isInPaths = ({ stem }: WeighedTerm): boolean =>
    corpus.paths.byNameStem.has(stem) || corpus.paths.byFolderStem.has(stem)
  return {
    files: logScale(corpus.searched.length, 5000),
    words: Math.max(0, Math.log10(1 + corpus.content.liveChunks * corpus.content.meanChunkLength) - 3) / 3,
    commits: logScale(corpus.commitIds.length, 5000),
    terms: logScale(specific.length, 100),
    titleTerms: logScale(specific.filter(({ inTitle }) => inTitle).length, 10),
    identifiers: logScale(identifiers.length, 20),
    unknown: sum('share', (term) => !isKnown(term)),
    unknownInTitle: sum('titleShare', (term) => !isKnown(term)),
    unknownWords: share(specific, (term) => !isKnown(term)),
    unknownLead: Number(specific.some((term) => term.leads && !isKnown(term))),
    notInSource: sum('share', ({ sourceHolders }) => sourceHolders === 0),
    titleNotInSource: sum('titleShare', ({ sourceHolders }) => sourceHolders === 0),
    unknownIdentifiers: share(identifiers, (term) => !isKnown(term)),
    knownIdentifiers: logScale(identifiers.filter(isKnown).length, 10),
    definedNames: share(codeNames, (definers) => definers > 0),
    knownPhrases: share(phrases, isKnown),
    knownTitlePhrases: share(titlePhrases, isKnown),
    inPaths: sum('share', (term) => !term.isFiller && isInPaths(term)),
    titleInPaths: sum('titleShare', (term) => !term.isFiller && isInPaths(term)),
    bestCover: largest(signals.cover),
    bestTitleCover: largest(signals.titleCover),
    bestChunkCover: largest(signals.chunkCover),
    bestTitleChunkCover: largest(signals.titleChunkCover),
    bestPhrases: logScale(largest(signals.chunkPhrase), 100),
    bestMention: largest(signals.mention),
    bestDefinition: largest(signals.bestDefines),
    bestCommitCover: largest(history.commitCover),
    notInHistory: corpus.commitIds.length > 0 ? history.unknownShare : 0,
    phrasesInHistory: history.knownPhrases,
  }
}
