import { isSideCode, isTranslation } from '@/lib/repo/files/classify'
import type { Signal } from '@/lib/repo/rank/evidence'
import type { Features } from '@/lib/repo/rank/network'
import { largest, logScale, shareOf } from '@/lib/repo/rank/scores'
import { folderOf, nameOf } from '@/lib/text/paths'
import { candidateCommits, commitFeatures, mappedOnto, namedPlaces, recencyOf } from './candidate-commits'
import type { Observation } from './model'
import { isAddition, isFix, stemsOfName, sum, type RequestView } from './request-view'
import { foldersAbove, isNumbered, placeKey, type Place, type Shape } from './shapes'

const RANKED_FILES = 25
const LEADS = 5
const MOST_FROM_HISTORY = 35
const MOST_PLACES = 20
/** Habits change, so only the newest commits of a file or a place are read. */
const NEWEST = 60
const ABSOLUTE: Signal[] = ['mention', 'defines', 'cover', 'titleCover', 'rareWords']
const RELATIVE: Signal[] = ['text', 'chunk', 'bestNamePart', 'pastWords']

/** What the model sees, with the commits, places and files that its rows stand for. */
export interface Observed {
  observation: Observation
  commits: { commit: number; shape: Shape }[]
  places: Place[]
  files: number[]
}

/** What is known of a change beforehand. Only commits of that kind are its precedents. */
export interface Kind<Where = Place> {
  /** It adds one more member to this place. */
  place?: Where
  isAddition?: boolean
}

type Shares<Key> = Map<Key, number>

function raiseBy<Key>(shares: Shares<Key>, key: Key, amount: number): void {
  shares.set(key, (shares.get(key) ?? 0) + amount)
}

function mostOf<Key>(shares: Shares<Key>, count: number): Key[] {
  return [...shares]
    .sort((a, b) => b[1] - a[1])
    .slice(0, count)
    .map(([key]) => key)
}

/** In what share of these commits each file changed and each place grew. Recent and small commits weigh more. */
function habitOf(
  { shapes }: RequestView,
  commits: readonly number[],
): { files: Shares<number>; places: Shares<Place> } {
  const weighed = commits.slice(0, NEWEST).map((commit) => {
    const shape = shapes.shapeOf(commit)
    const size = shape.modified.length + shape.made.length
    return { shape, weight: size > 0 ? recencyOf(commit) / (1 + size / 10) : 0 }
  })
  // The extra half keeps one commit from passing for a habit.
  const total = sum(weighed.map(({ weight }) => weight)) + 0.5
  const habit = { files: new Map<number, number>(), places: new Map<Place, number>() }
  for (const { shape, weight } of weighed) {
    for (const file of shape.modified) raiseBy(habit.files, file, weight / total)
    for (const place of new Set(shape.made.map((made) => made.place))) raiseBy(habit.places, place, weight / total)
  }
  return habit
}

function placeFeatures(view: RequestView, place: Place, withLeads: number, bestCommit: number): Features {
  const { corpus, judgement, shapes, ranked, words, chanceOf, isNamed, features } = view
  const additions = shapes.additionsTo(place)
  const isInside = (file: number): boolean => {
    const path = corpus.files[file]?.path ?? ''
    return (place.isNested ? foldersAbove(path) : [path]).some((each) => placeKey(each, place.isNested) === place.key)
  }
  const added = new Set(additions)
  const shareAdding = ({ key }: { key: number }): number => {
    const { items } = corpus.messages.lookUp(key)
    return [...items].filter((commit) => added.has(commit)).length / (items.length + 3)
  }
  const names = place.members.slice(-NEWEST).map((member) => stemsOfName(nameOf(member).replace(/\..*/, '')))
  const shareNaming = ({ stem }: { stem: string }): number =>
    names.filter((name) => name.includes(stem)).length / (names.length + 2)
  const asksToAdd = features.asksToAdd ?? 0
  return {
    ...features,
    isNamed: Number(isNamed(place.folder)),
    isNamedToAdd: asksToAdd * Number(isNamed(place.folder)),
    namesShareWord: Math.max(0, ...words.map(shareNaming)),
    memberIsNamed: Number(place.members.some(isNamed)),
    heldChance: sum(ranked.flatMap(({ file }) => (isInside(file) ? chanceOf(file) : []))),
    growsWithLeads: Math.sqrt(withLeads),
    growsWithWord: Math.sqrt(Math.max(0, ...words.map(shareAdding))),
    growth: logScale(sum(additions.map(recencyOf)), 20),
    messageLikeness: shareOf(
      Math.max(0, ...additions.map((commit) => judgement.evidence.history.commitScores[commit] ?? 0)),
      bestCommit,
    ),
    members: logScale(place.members.length, 100),
    isNested: Number(place.isNested),
    isNumbered: Number(isNumbered(place)),
    isNumberedToAdd: asksToAdd * Number(isNumbered(place)),
    isSideCode: Number(isSideCode(`${place.folder}/`)),
  }
}

function fileFeatures(view: RequestView, files: readonly number[]): Features[] {
  const { corpus, judgement, ranked, chanceOf, standingOf, wordsInPath, weightOf, isNamed, features } = view
  const { signals } = judgement.evidence
  const pathOf = (file: number): string => corpus.files[file]?.path ?? ''
  const nameIn = (file: number): string => stemsOfName(nameOf(corpus.paths.modules[file] ?? '')).join(' ')
  const leads = ranked.slice(0, LEADS).map(({ file }) => file)
  const scales = RELATIVE.map((name) => Math.max(0, ...files.map((file) => signals[name][file] ?? 0)))
  return files.map((file) => {
    const ofLeads = (isTied: (lead: number) => boolean | undefined): number =>
      sum(leads.map((lead) => (lead !== file && isTied(lead) ? chanceOf(lead) : 0)))
    const commits = corpus.timeline.commitsOfFile[file] ?? []
    return {
      ...features,
      ...Object.fromEntries(ABSOLUTE.map((name) => [name, Math.log1p(signals[name][file] ?? 0)])),
      ...Object.fromEntries(RELATIVE.map((name, at) => [name, shareOf(signals[name][file] ?? 0, scales[at] ?? 0)])),
      chance: chanceOf(file),
      logChance: logScale(chanceOf(file) * 1000, 1000),
      standing: standingOf(file),
      pathWords: weightOf(wordsInPath(file)),
      isNamed: Number(isNamed(corpus.paths.modules[file] ?? '')),
      importsLead: ofLeads((lead) => corpus.graph.imports[file]?.includes(lead)),
      importedByLead: ofLeads((lead) => corpus.graph.imports[lead]?.includes(file)),
      besideLead: ofLeads((lead) => folderOf(pathOf(lead)) === folderOf(pathOf(file))),
      namesakeOfLead: ofLeads((lead) => nameIn(lead) === nameIn(file)),
      importers: logScale(corpus.graph.importers[file]?.length ?? 0, 200),
      churn: logScale(sum(commits.map(recencyOf)), 100),
      isConfig: Number(corpus.files[file]?.group === 'config'),
      isDocs: Number(corpus.files[file]?.group === 'docs'),
      isTranslation: Number(isTranslation(pathOf(file))),
      isSideCode: Number(isSideCode(pathOf(file))),
    }
  })
}

/** Gathers the commits, places and files that may matter to a request. Needs none of the model's weights. */
export function observe(view: RequestView, { place: known, isAddition: onlyAdditions }: Kind = {}): Observed {
  const { corpus, judgement, shapes, ranked, chanceOf } = view
  const named = [...new Set([...(known ? [known] : []), ...namedPlaces(view)])]
  const bestCommit = largest(judgement.evidence.history.commitScores)
  const grew = new Set(known && shapes.additionsTo(known))
  const isOfKind = (commit: number): boolean => {
    if (known) return grew.has(commit)
    const { subject = '' } = corpus.messages.summaries[commit] ?? {}
    const { modified, made } = shapes.shapeOf(commit)
    // A change of one file shows nothing of what goes with it.
    return !onlyAdditions || (isAddition(subject) > isFix(subject) && modified.length + made.length > 1)
  }
  const commits = candidateCommits(view, named, isOfKind).map((commit) => {
    const shape = mappedOnto(view, corpus.messages.summaries[commit]?.subject ?? '', shapes.shapeOf(commit))
    return { commit, shape, features: commitFeatures(view, commit, shape, bestCommit) }
  })

  const habitOfFile = (file: number): ReturnType<typeof habitOf> =>
    habitOf(view, corpus.timeline.commitsOfFile[file] ?? [])
  const likelyFiles: Shares<number> = new Map()
  const likelyPlaces: Shares<Place> = new Map()
  const withLeads: Shares<Place> = new Map()
  for (const { shape, features } of commits) {
    const weight = ((features.messageLikeness ?? 0) ** 2 + (features.heldChance ?? 0)) / 10
    for (const file of shape.modified) raiseBy(likelyFiles, file, weight)
    for (const { place } of shape.made) raiseBy(likelyPlaces, place, weight)
  }
  for (const { file: lead } of ranked.slice(0, LEADS)) {
    const habit = habitOfFile(lead)
    const path = corpus.files[lead]?.path ?? ''
    const around = [placeKey(path, false), placeKey(folderOf(path), true)].flatMap(
      (key) => shapes.places.get(key) ?? [],
    )
    for (const [file, share] of habit.files) raiseBy(likelyFiles, file, share * chanceOf(lead))
    for (const [place, share] of habit.places) raiseBy(withLeads, place, share * chanceOf(lead))
    for (const place of around) raiseBy(likelyPlaces, place, chanceOf(lead))
  }
  for (const [place, share] of withLeads) raiseBy(likelyPlaces, place, share)
  for (const place of likelyPlaces.keys()) if (!view.isInside(place.folder)) likelyPlaces.delete(place)
  const places = [...new Set([...named, ...mostOf(likelyPlaces, MOST_PLACES)])].slice(0, MOST_PLACES)
  const registries = places.map((place) => habitOf(view, shapes.additionsTo(place)).files)
  registries.slice(0, named.length + 4).forEach((registry) => {
    for (const [file, share] of registry) raiseBy(likelyFiles, file, share / 2)
  })

  const found = ranked.slice(0, RANKED_FILES).map(({ file }) => file)
  for (const file of found) likelyFiles.delete(file)
  for (const file of likelyFiles.keys()) if (!view.isInside(corpus.files[file]?.path ?? '')) likelyFiles.delete(file)
  const files = [...found, ...mostOf(likelyFiles, MOST_FROM_HISTORY)]
  const rowOf = (shares: Shares<number>): Float32Array => Float32Array.from(files, (file) => shares.get(file) ?? 0)
  const rowsOf = <Item>(all: readonly Item[], some: readonly Item[]): number[] =>
    [...new Set(some.map((item) => all.indexOf(item)))].filter((row) => row >= 0)
  const placeRows = ({ made }: Shape): number[] =>
    rowsOf(
      places,
      made.map(({ place }) => place),
    )
  const observation: Observation = {
    commits: commits.map(({ shape, features }) => ({
      features,
      files: rowsOf(files, shape.modified),
      places: placeRows(shape),
    })),
    places: places.map((place, row) => ({
      features: placeFeatures(view, place, withLeads.get(place) ?? 0, bestCommit),
      changes: rowOf(registries[row] ?? new Map<number, number>()),
      holds: files.flatMap((file, at) => {
        const path = corpus.files[file]?.path ?? ''
        return placeKey(place.isNested ? folderOf(path) : path, place.isNested) === place.key ? at : []
      }),
    })),
    files: fileFeatures(view, files).map((features, row) => ({
      features,
      changes: rowOf(habitOfFile(files[row] ?? -1).files).fill(0, row, row + 1),
    })),
  }
  return { observation, commits, places, files }
}
