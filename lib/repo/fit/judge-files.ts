import type { Judgement } from '@/lib/repo/rank/judge'
import type { JudgedFile, JudgedFiles } from '@/lib/repo/snapshot'
import { liesIn } from '@/lib/text/paths'
import {
  BELONGING_FOR_GOOD,
  chanceOfFit,
  chancesBy,
  fitOf,
  type FitModel,
  LIKELY_OMISSION,
  likeliestOmissions,
  standingsOf,
} from './fit-model'
import { reasonForNewFile, reasonsInDesign } from './fit-reasons'
import { habitualFiles } from './habits'
import { observeDesign } from './observe-design'
import { namedAfter, type RequestView } from './request-view'
import type { Anchor } from './ties'
import { usualAdditions } from './usual-additions'

const MOST_OMISSIONS = 10
const LEADING_OMISSIONS = 3
const NAMED_AFTER_REQUEST = 0.3

/** A new file has no text and no past, so little can speak against it. */
function judgeNewFile(judgement: Judgement, anchor: Anchor, supported: readonly Anchor[]): JudgedFile {
  const named = namedAfter(judgement, anchor.path)
  const reason =
    named >= NAMED_AFTER_REQUEST
      ? 'New, and named after the request'
      : reasonForNewFile(judgement.evidence, anchor, supported)
  const { path } = anchor
  return reason === null
    ? { path, standing: 'doubtful', reasons: [] }
    : { path, standing: 'supported', reasons: [reason] }
}

/** Judges each file of a design, the design as a whole, and what it leaves out. */
export function judgeFiles(view: RequestView, anchors: readonly Anchor[], model: FitModel): JudgedFiles {
  const { judgement } = view
  const { files } = judgement.evidence.corpus
  const isInside = (path: string): boolean => liesIn(judgement.evidence.folders, path)
  const { observation, planned, candidates } = observeDesign(view, anchors)
  const chances = chancesBy(model.file, observation.planned)
  const standings = new Map(standingsOf(model, observation, chances).map((standing, row) => [planned[row], standing]))
  const supported = anchors.filter(({ file }) => standings.get(file) === 'supported')
  const vouching = anchors.filter(({ file }) => standings.get(file) !== 'stray')

  const judged = anchors.map((anchor): JudgedFile => {
    const standing = standings.get(anchor.file)
    if (standing === undefined) return judgeNewFile(judgement, anchor, supported)
    const reasons = standing === 'stray' ? [] : reasonsInDesign(view, vouching, anchor.file).map(({ text }) => text)
    return {
      path: anchor.path,
      standing: standing === 'supported' && reasons.length === 0 ? 'doubtful' : standing,
      reasons,
    }
  })

  const isNewModule = (observation.design.newFileNamed ?? 0) >= NAMED_AFTER_REQUEST
  const groups = candidates.map((file) => files[file]?.group ?? 'source')
  const fitted = likeliestOmissions(model, observation, groups)
    .slice(0, MOST_OMISSIONS)
    .flatMap(({ row, chance }) => {
      const file = candidates[row] ?? -1
      const reasons = reasonsInDesign(view, vouching, file)
      // What only a stray file brings in goes when that does, and with no right file there is nothing to configure.
      if (reasons.length === 0 && vouching.length < anchors.length) return []
      if (vouching.length === 0 && groups[row] !== 'source') return []
      const reason = reasons[0]?.text ?? 'Close to the request and to the planned files'
      const tiedTo = reasons.find((each) => each.tiedTo)?.tiedTo ?? null
      // Beside a new module, what only the request points to is more often its model than a part of the change.
      const isModel = isNewModule && reasons[0]?.tiedTo === undefined
      return {
        path: files[file]?.path ?? '',
        chance: isModel ? Math.min(chance, LIKELY_OMISSION / 2) : chance,
        reason,
        tiedTo,
      }
    })
  const habits = habitualFiles(judgement.evidence.corpus, vouching)
  const isOfNewFile = ({ tiedTo }: (typeof habits)[number]): boolean =>
    vouching.some(({ path, file }) => path === tiedTo && file < 0)
  const omissions = [...habits.filter(isOfNewFile), ...fitted.slice(0, LEADING_OMISSIONS), ...habits, ...fitted]
  return {
    fit: fitOf(chanceOfFit(model, observation, chances), observation),
    belongs: view.belonging >= BELONGING_FOR_GOOD,
    files: judged,
    omissions: omissions.filter(
      ({ path }, place) => isInside(path) && omissions.findIndex((each) => each.path === path) === place,
    ),
    additions:
      vouching.length > 0 ? usualAdditions(judgement, vouching).filter(({ example }) => isInside(example)) : [],
  }
}
