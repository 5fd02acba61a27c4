import { isSideCode } from '@/lib/repo/files/classify'
import { gatherEvidence, type Signal } from '@/lib/repo/rank/evidence'
import { judge, type Judgement } from '@/lib/repo/rank/judge'
import type { Features } from '@/lib/repo/rank/network'
import { bestOf, logScale, shareOf } from '@/lib/repo/rank/scores'
import type { Model } from '@/lib/repo/rank/verdict'
import { stemsOf } from '@/lib/text/index-terms'
import { withoutExtension } from '@/lib/text/paths'
import { BELONGING_FOR_GOOD } from './fit-model'
import { nameStemsOf, weightOfCommits } from './ties'

/** These are compared with the best source file's. */
const RELATIVE_SIGNALS: Signal[] = ['text', 'chunk', 'phrase', 'bestNamePart', 'fileName', 'pastWords', 'recentSimilar']
const ABSOLUTE_SIGNALS: Signal[] = ['chunkCover', 'titleCover', 'rareWords', 'mention', 'defines', 'changesWithLead']
const FURTHEST_PLACE = 500

/** What one request says of each file, whatever the design. */
export interface RequestView {
  judgement: Judgement
  /** The chance that the request is about this repository at all. */
  belonging: number
  describe: (file: number) => Features
  /** How far a file's place in the ranking lets it vouch for others, from 0 to 1. */
  trustOf: (file: number) => number
  weightOf: (file: number) => number
}

/** The first line that says more than "Title:". */
export const titleOf = (request: string): string =>
  request
    .split('\n')
    .map((line) => line.replace(/^[\s#*]*(?:(?:issue )?title\b[\s:*]*)?/i, '').trim())
    .find(Boolean) ?? ''

/** The headings of an issue's template make a request look foreign, so one in doubt is asked again by its title. */
function belongingOf({ belonging, evidence: { corpus, query, folders } }: Judgement, model: Model): number {
  const title = titleOf(query.text)
  if (belonging >= BELONGING_FOR_GOOD || title === query.text) return belonging
  return Math.max(belonging, judge(gatherEvidence(corpus, title, folders), model).belonging)
}

/** `model` is the one that made the judgement. */
export function viewRequest(judgement: Judgement, model: Model): RequestView {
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
  return { judgement, belonging: belongingOf(judgement, model), describe, trustOf, weightOf }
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
