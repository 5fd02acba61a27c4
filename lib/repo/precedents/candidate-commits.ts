import type { Features } from '@/lib/repo/rank/network'
import { add, bestOf, largest, logScale, shareOf } from '@/lib/repo/rank/scores'
import { stemOf, stemsOf } from '@/lib/text/index-terms'
import { isAddition, isFix, sum, type RequestView } from './request-view'
import { isNumbered, type Place, type Shape } from './shapes'

const BY_MESSAGE = 25
const BY_FILES = 25
const BY_PLACE = 3
const LEADS = 12
const PATH_WORD = /[A-Z]?[a-z]{2,}/g

/** How much a commit counts for its age. */
export const recencyOf = (commit: number): number => 1 / (1 + commit / 400)

/** The places whose folder the title names, as "middleware" does. */
export function namedPlaces({ shapes, isNamed, isInside }: RequestView): Place[] {
  return [...shapes.places.values()]
    .filter(({ folder, members }) => members.length > 1 && isInside(folder) && isNamed(folder))
    .sort((a, b) => shapes.additionsTo(b).length - shapes.additionsTo(a).length)
    .slice(0, 6)
}

/** What a change did in the folders that are searched. */
function partInside({ corpus, isInside }: RequestView, { modified, made }: Shape): Shape {
  return {
    modified: modified.filter((file) => isInside(corpus.files[file]?.path ?? '')),
    made: made.filter(({ place }) => isInside(place.folder)),
  }
}

/** Commits that say the same, that changed the files which the request points at, or that made what it names. */
export function candidateCommits(
  view: RequestView,
  named: readonly Place[],
  isOfKind: (commit: number) => boolean,
): number[] {
  const { corpus, judgement, ranked, shapes, chanceOf } = view
  const { commitScores } = judgement.evidence.history
  const byFiles = new Float32Array(commitScores.length)
  const best = largest(commitScores)
  for (const { file } of ranked.slice(0, LEADS)) {
    for (const commit of corpus.timeline.commitsOfFile[file] ?? []) {
      const likeness = 0.2 + shareOf(commitScores[commit] ?? 0, best)
      const size = corpus.timeline.filesOfCommit[commit]?.length ?? 0
      add(byFiles, commit, shareOf(Math.sqrt(chanceOf(file) * recencyOf(commit)) * likeness, size ** 0.3))
    }
  }
  const hasShape = (commit: number): boolean => {
    const { modified, made } = partInside(view, shapes.shapeOf(commit))
    return modified.length + made.length > 0 && isOfKind(commit)
  }
  return [
    ...new Set([
      ...bestOf(commitScores, BY_MESSAGE, hasShape),
      ...bestOf(byFiles, BY_FILES, hasShape),
      ...named.flatMap((place) => shapes.additionsTo(place).filter(isOfKind).slice(0, BY_PLACE)),
    ]),
  ]
}

/** Where a commit about issues changed `issue/list.go`, a request about releases changes `release/list.go`. */
export function mappedOnto(view: RequestView, subject: string, { modified, made }: Shape): Shape {
  const { corpus, words } = view
  const theirs = new Set(stemsOf(subject))
  const ours = words.filter(({ stem }) => !theirs.has(stem)).map(({ word }) => word.toLowerCase().replace(/s$/, ''))
  const counterpartOf = (file: number): number => {
    const path = corpus.files[file]?.path ?? ''
    for (const old of new Set(path.match(PATH_WORD))) {
      const stem = stemOf(old.toLowerCase())
      if (!theirs.has(stem) || words.some((word) => word.stem === stem)) continue
      for (const word of ours.flatMap((each) => [each, `${each}s`])) {
        const cased = /^[A-Z]/.test(old) ? word.charAt(0).toUpperCase() + word.slice(1) : word
        const found = corpus.numberOfPath.get(path.replaceAll(old, cased))
        if (found !== undefined && corpus.isSource[found]) return found
      }
    }
    return file
  }
  return partInside(view, { modified: [...new Set(modified.map(counterpartOf))], made })
}

export function commitFeatures(view: RequestView, commit: number, { modified, made }: Shape, best: number): Features {
  const { corpus, judgement, words, chanceOf, standingOf, wordsInPath, weightOf, isNamed, features } = view
  const { commitScores, commitCover } = judgement.evidence.history
  const { subject = '' } = corpus.messages.summaries[commit] ?? {}
  const said = new Set(stemsOf(subject))
  const size = modified.length + made.length
  const mean = (value: (file: number) => number): number => shareOf(sum(modified.map(value)), size)
  const asksToAdd = features.asksToAdd ?? 0
  return {
    ...features,
    messageLikeness: shareOf(commitScores[commit] ?? 0, best),
    messageCover: commitCover[commit] ?? 0,
    subjectCover: sum(words.map(({ stem, titleShare }) => (said.has(stem) ? titleShare : 0))),
    heldChance: sum(modified.map(chanceOf)),
    meanChance: mean(chanceOf),
    meanStanding: mean(standingOf),
    meanPathWords: mean((file) => weightOf(wordsInPath(file))),
    pathCover: weightOf([...new Set(modified.flatMap(wordsInPath))]),
    namedFiles: logScale(modified.filter((file) => isNamed(corpus.paths.modules[file] ?? '')).length, 3),
    size: logScale(size, 15),
    sizeOfAddition: asksToAdd * logScale(size, 15),
    age: logScale(commit, 5000),
    bothAdd: asksToAdd * isAddition(subject),
    bothFix: (features.asksToFix ?? 0) * isFix(subject),
    makes: logScale(made.length, 3),
    makesAsAsked: asksToAdd * Number(made.length > 0),
    makesNamedKind: asksToAdd * Number(made.some(({ place }) => isNamed(place.folder))),
    makesNumbered: asksToAdd * Number(made.some(({ place }) => isNumbered(place))),
  }
}
