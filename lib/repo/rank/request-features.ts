import type { Evidence } from './evidence'
import type { Features } from './network'
import { largest, logScale, shareOf } from './scores'
import type { WeighedTerm } from './text-signals'

const MANY_TERMS = 100
const FEW_TERMS = 4
const PLACED_SHARE = 0.15

/** In a request of a few words one new word weighs a lot. If another names a file or folder, it has a place here. */
export const isBriefAndPlaced = ({ terms = 0, titleInPaths = 0 }: Features): boolean =>
  terms <= logScale(FEW_TERMS, MANY_TERMS) && titleInPaths >= PLACED_SHARE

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
  const titlePhrases = phrases.filter((phrase) => phrase.inTitle)
  const codeNames = names.definers.filter((_, index) => query.names[index]?.looksLikeCode)
  const isKnown = ({ holders }: { holders: number }): boolean => holders > 0
  const isInPaths = ({ stem }: WeighedTerm): boolean =>
    corpus.paths.byNameStem.has(stem) || corpus.paths.byFolderStem.has(stem)
  const mean = (terms: readonly WeighedTerm[], measure: (term: WeighedTerm) => number): number =>
    shareOf(
      terms.reduce((total, term) => total + measure(term), 0),
      terms.length,
    )
  const inTitle = specific.filter((term) => term.inTitle)
  const leading = text.terms.filter(({ leads, isFiller, kind }) => leads && !isFiller && kind !== 'joined')
  const inFiles = ({ sourceHolders }: WeighedTerm): number => logScale(sourceHolders, corpus.searched.length + 1)
  const inMessages = ({ stem }: WeighedTerm): number =>
    logScale(history.holders.get(stem) ?? 0, corpus.commitIds.length + 1)
  const inPaths = ({ stem }: WeighedTerm): number =>
    logScale(corpus.paths.byFolderStem.get(stem)?.length ?? 0, corpus.searched.length + 1)
  const heaviest = text.terms.filter(({ isFiller, kind }) => !isFiller && kind !== 'joined').slice(0, 5)
  return {
    familiar: mean(specific, inFiles),
    familiarTitle: mean(inTitle, inFiles),
    familiarLead: mean(leading, inFiles),
    leastFamiliar: Math.min(1, ...heaviest.map(inFiles)),
    discussed: mean(specific, inMessages),
    discussedTitle: mean(inTitle, inMessages),
    discussedLead: mean(leading, inMessages),
    leastDiscussed: Math.min(1, ...heaviest.map(inMessages)),
    leadInPaths: share(leading, isInPaths),
    namesTheProject: Math.max(0, ...specific.map((term) => inPaths(term) * inFiles(term))),
    knownTitleIdentifiers: logScale(identifiers.filter((term) => term.inTitle && isKnown(term)).length, 2),
    unknownTitleIdentifiers: logScale(identifiers.filter((term) => term.inTitle && !isKnown(term)).length, 2),
    unknownCount: logScale(specific.filter((term) => !isKnown(term)).length, 10),
    knownPhraseCount: logScale(phrases.filter(isKnown).length, 50),
    bestTitlePhrases: logScale(largest(signals.titlePhrase), 30),
    bestCommitScore: logScale(largest(history.commitScores), 100),
    files: logScale(corpus.searched.length, 5000),
    words: Math.max(0, Math.log10(1 + corpus.content.liveChunks * corpus.content.meanChunkLength) - 3) / 3,
    commits: logScale(corpus.commitIds.length, 5000),
    terms: logScale(specific.length, MANY_TERMS),
    titleTerms: logScale(inTitle.length, 10),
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
