import { isSideCode } from '@/lib/repo/files/classify'
import { languageOf, withoutExtension } from '@/lib/repo/files/language'
import type { Signal } from '@/lib/repo/rank/evidence'
import type { Judgement } from '@/lib/repo/rank/judge'
import type { Features, FeatureTable } from '@/lib/repo/rank/network'
import { bestOf, logScale, shareOf } from '@/lib/repo/rank/scores'
import { stemsOf } from '@/lib/repo/text/words'
import type { DesignObservation } from './fit-model'
import { type Anchor, nameStemsOf, recencyOf, TIE_KINDS, tieOf, weightOfCommits } from './ties'

/** These are compared with the best source file's. */
const RELATIVE_SIGNALS: Signal[] = ['text', 'chunk', 'phrase', 'bestNamePart', 'fileName', 'pastWords', 'recentSimilar']
const ABSOLUTE_SIGNALS: Signal[] = ['chunkCover', 'titleCover', 'rareWords', 'mention', 'defines', 'changesWithLead']
const RANKED_CANDIDATES = 30
const TIED_CANDIDATES = 40
const FURTHEST_PLACE = 500

/** What one request says of each file, whatever the design. */
export interface RequestView {
  judgement: Judgement
  describe: (file: number) => Features
  /** How far a file's place in the ranking lets it vouch for others, from 0 to 1. */
  trustOf: (file: number) => number
  weightOf: (file: number) => number
}

export function viewRequest(judgement: Judgement): RequestView {
  const { corpus, signals, standing, query } = judgement.evidence
  const { timeline } = corpus
  const isSource = (file: number): boolean => corpus.isSource[file] === 1
  const ranks = new Map(judgement.ranked.map(({ file, chance }, place) => [file, { place, chance }]))
  const roughPlaces = new Map(bestOf(standing, FURTHEST_PLACE, isSource).map((file, place) => [file, place]))
  const scales = RELATIVE_SIGNALS.map((name) => signals[name][bestOf(signals[name], 1, isSource)[0] ?? 0] ?? 0)
  const firstChance = judgement.ranked[0]?.chance ?? 0
  const weightOf = (file: number): number => weightOfCommits(corpus, timeline.commitsOfFile[file] ?? [])

  function describe(file: number): Features {
    const { path = '', group } = corpus.files[file] ?? {}
    const { place = Infinity, chance = 0 } = ranks.get(file) ?? {}
    const commits = timeline.commitsOfFile[file] ?? []
    const features: Features = {
      chance: Math.sqrt(chance),
      logChance: logScale(chance * 1e4, 1e4),
      place: 1 / Math.sqrt(1 + place),
      roughPlace: 1 - logScale(roughPlaces.get(file) ?? FURTHEST_PLACE, FURTHEST_PLACE),
      firstChance,
      queryLength: logScale(query.terms.length, 100),
      repositorySize: logScale(corpus.searched.length, 5000),
      activity: logScale(weightOf(file), 30),
      freshness: 1 - logScale(commits[0] ?? corpus.commitIds.length, 5000),
      length: logScale(corpus.content.lengths[file] ?? 0, 10_000),
      importers: logScale(corpus.graph.importers[file]?.length ?? 0, 200),
      isDocs: Number(group === 'docs'),
      isConfig: Number(group === 'config'),
      isSideCode: Number(isSideCode(path)),
    }
    RELATIVE_SIGNALS.forEach((name, index) => {
      features[name] = Math.min(1.5, shareOf(signals[name][file] ?? 0, scales[index] ?? 0))
    })
    for (const name of ABSOLUTE_SIGNALS) features[name] = Math.log1p(signals[name][file] ?? 0)
    return features
  }
  const trustOf = (file: number): number => {
    const { place = Infinity, chance = 0 } = ranks.get(file) ?? {}
    return (1 / Math.sqrt(1 + place) + shareOf(chance, firstChance) ** 0.25) / 2
  }
  return { judgement, describe, trustOf, weightOf }
}

/** How far a new file is named after the request, from 0 to 1. */
export function namedAfter({ evidence }: Judgement, path: string): number {
  const module = withoutExtension(path).replace(/\/(?:index|__init__|mod|main|page|route)$/, '')
  const own = nameStemsOf(module).filter((stem) => !/^\d+$/.test(stem))
  const inPath = new Set(stemsOf(module.replace(/[.-]/g, '_')))
  const asked = evidence.text.terms.filter(({ stem, isFiller }) => !isFiller && inPath.has(stem))
  const ofName = shareOf(own.filter((stem) => asked.some((term) => term.stem === stem)).length, own.length)
  const ofTitle = asked.reduce((sum, { titleShare }) => sum + titleShare, 0)
  return (ofName + Math.min(1, 2 * ofTitle)) / 2
}

/** Each past commit that touched some of the design's files, with how like the design its own files are. */
export function likeChanges({ evidence }: Judgement, anchors: readonly Anchor[]): Map<number, number> {
  const overlaps = new Map<number, number>()
  for (const { commits } of anchors) for (const commit of commits) overlaps.set(commit, (overlaps.get(commit) ?? 0) + 1)
  const alike = new Map<number, number>()
  for (const [commit, overlap] of overlaps) {
    const size = evidence.corpus.timeline.filesOfCommit[commit]?.length ?? 0
    if (size > 0) alike.set(commit, (recencyOf(commit) * (overlap / anchors.length) ** 3) / Math.sqrt(size))
  }
  return alike
}

/** The share of the changes like this design that touched each file. */
function votesOf(judgement: Judgement, anchors: readonly Anchor[]): (file: number) => number {
  const alike = likeChanges(judgement, anchors)
  const total = [...alike.values()].reduce((sum, weight) => sum + weight, 0.2 / anchors.length)
  const { commitsOfFile } = judgement.evidence.corpus.timeline
  return (file) => (commitsOfFile[file] ?? []).reduce((sum, commit) => sum + (alike.get(commit) ?? 0), 0) / total
}

function tableOf(rows: readonly Features[]): FeatureTable {
  const names = Object.keys(rows[0] ?? { none: 0 })
  return { names, values: Float32Array.from(rows.flatMap((row) => names.map((name) => row[name] ?? 0))) }
}

/** The unplanned files that are worth a full score: the ranking's best, and those most tied to the design. */
function candidatesOf({ judgement }: RequestView, anchors: readonly Anchor[], planned: ReadonlySet<number>): number[] {
  const { files } = judgement.evidence.corpus
  const isOpen = (file: number): boolean =>
    !planned.has(file) && files[file]?.searchable === true && files[file].group !== 'test'
  const rough = new Float32Array(files.length)
  const raise = (file: number, amount: number): number => (rough[file] = (rough[file] ?? 0) + amount)
  for (const anchor of anchors) {
    for (const [file, { weight, alike }] of anchor.company) raise(file, (weight + alike) / (anchor.weight + 0.5))
    for (const [file, { named, near, defined }] of anchor.symbols) raise(file, Math.log1p(named + near + defined) / 5)
    for (const linked of [anchor.imports, anchor.importers]) for (const file of linked) raise(file, 0.2 / linked.size)
  }
  const ranked = judgement.ranked.map(({ file }) => file).filter(isOpen)
  return [...new Set([...ranked.slice(0, RANKED_CANDIDATES), ...bestOf(rough, TIED_CANDIDATES, isOpen)])]
}

export interface ObservedDesign {
  observation: DesignObservation
  /** The files that the rows of the observation's two tables stand for. */
  planned: number[]
  candidates: number[]
}

/** What the fit model sees of a design. Tests follow the code that they test, so they are not among the anchors. */
export function observeDesign(view: RequestView, anchors: readonly Anchor[]): ObservedDesign {
  const { judgement } = view
  const { corpus, query } = judgement.evidence
  const planned = anchors.map(({ file }) => file).filter((file) => file >= 0)
  const trusts = new Map(
    anchors.map((anchor) => [anchor, anchor.file < 0 ? namedAfter(judgement, anchor.path) : view.trustOf(anchor.file)]),
  )

  function describe(file: number, others: readonly Anchor[], vote: number): Features {
    const weight = view.weightOf(file)
    const ties = others.map((anchor) => ({ tie: tieOf(corpus, anchor, file, weight), trust: trusts.get(anchor) ?? 0 }))
    const language = languageOf(corpus.files[file]?.path ?? '')
    const features = view.describe(file)
    features.others = logScale(others.length, 10)
    features.trustInOthers = Math.max(0, ...ties.map(({ trust }) => trust))
    features.sameLanguage = shareOf(others.filter(({ path }) => languageOf(path) === language).length, others.length)
    features.inLikeChanges = Math.sqrt(vote)
    for (const kind of TIE_KINDS) {
      let trusted = 0
      let squares = 0
      for (const { tie, trust } of ties) {
        trusted = Math.max(trusted, tie[kind] * trust)
        squares += tie[kind] ** 2
      }
      features[`${kind}Trusted`] = trusted
      features[kind] = Math.sqrt(shareOf(squares, Math.sqrt(ties.length)))
    }
    return features
  }

  const candidates = candidatesOf(view, anchors, new Set(planned))
  const voteFor = votesOf(judgement, anchors)
  const created = anchors.filter(({ file }) => file < 0)
  const covered = judgement.ranked.reduce((sum, { file, chance }) => sum + (planned.includes(file) ? chance : 0), 0)
  const observation: DesignObservation = {
    planned: tableOf(
      planned.map((file) => {
        const others = anchors.filter((anchor) => anchor.file !== file)
        return describe(file, others, votesOf(judgement, others)(file))
      }),
    ),
    candidates: tableOf(candidates.map((file) => describe(file, anchors, voteFor(file)))),
    design: {
      covered,
      logCovered: logScale(covered * 1e3, 1e3),
      bestTrust: Math.max(0, ...planned.map(view.trustOf)),
      firstChance: judgement.ranked[0]?.chance ?? 0,
      queryLength: logScale(query.terms.length, 100),
      size: logScale(planned.length, 10),
      creates: Number(created.length > 0),
      newFileNamed: Math.max(0, ...created.map((anchor) => trusts.get(anchor) ?? 0)),
    },
    belonging: judgement.belonging,
  }
  return { observation, planned, candidates }
}
