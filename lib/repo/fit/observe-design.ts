import { languageOf } from '@/lib/repo/files/language'
import type { Judgement } from '@/lib/repo/rank/judge'
import type { Features, FeatureTable } from '@/lib/repo/rank/network'
import { bestOf, logScale, shareOf } from '@/lib/repo/rank/scores'
import type { DesignObservation } from './fit-model'
import { namedAfter, type RequestView } from './request-view'
import { type Anchor, recencyOf, TIE_KINDS, tieOf } from './ties'

const RANKED_CANDIDATES = 30
const TIED_CANDIDATES = 40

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
    belonging: view.belonging,
  }
  return { observation, planned, candidates }
}
