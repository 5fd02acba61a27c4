import { describeNewGround } from '@/lib/engine/gates/confidence'
import type { Findings } from '@/lib/engine/gates/evidence'
import type { DesignReview, FileVerdict } from '@/lib/engine/gates/review'
import type { Subject } from '@/lib/engine/gates/subject'
import { PathTree } from '@/lib/grounding/claims/path-tree'
import { plannedFiles, type PlannedFile } from '@/lib/grounding/claims/planned-files'
import { newGround } from '@/lib/grounding/new-ground'
import { isTestPath } from '@/lib/repo/files/classify'
import type { Located } from '@/lib/repo/found'
import type { Fit, JudgedFiles, Snapshot } from '@/lib/repo/snapshot'
import { countOf } from '@/lib/text/wording'
import { fileContradictions } from './file-contradictions'
import { fileVerdicts, ruleOnFiles, type Ruling } from './file-verdicts'
import { folderContradictions } from './folder-contradictions'
import { listOmissions } from './omissions'
import { asksForNothing, requestOf } from './request-words'
import { textContradictions } from './text-contradictions'

const MOST_JUDGED = 200
const RANKED = 100
/** Of all that a unit's folders and globs hold, its few best stand for the rest. */
const JUDGED_OF_FOLDERS = 3
/** Folders that hold more say too little about what will change. */
const MOST_UNNAMED = 50
const STEP_UP: Record<Fit, Fit> = { poor: 'doubtful', doubtful: 'good', good: 'good' }

function pathsToJudge(planned: PlannedFile[], { files }: Located): string[] {
  const places = new Map(files.map(({ path }, place) => [path, place]))
  const placeOf = ({ path }: PlannedFile): number => places.get(path) ?? RANKED
  const named = planned.filter((file) => file.named && (file.exists || file.intent === 'create'))
  const unnamed = planned
    .filter((file) => !file.named && !isTestPath(file.path))
    .sort((a, b) => placeOf(a) - placeOf(b))
  const standIns = [...new Set(unnamed.map(({ unit }) => unit))].flatMap((unit) =>
    unnamed.filter((file) => file.unit === unit).slice(0, JUDGED_OF_FOLDERS),
  )
  return [...new Set([...named, ...standIns].map(({ path }) => path))].slice(0, MOST_JUDGED)
}

/** The model knows designs that change existing code. The rest are judged by what speaks for each file. */
export function fitOf(
  judged: JudgedFiles,
  rulings: Map<string, Ruling>,
  planned: PlannedFile[],
  located: Located,
): Fit {
  const isNew = (path: string): boolean => planned.some((file) => file.path === path && !file.exists)
  const all = [...rulings].map(([path, ruling]) => ({ ...ruling, isNew: isNew(path) }))
  if (all.length === 0) {
    const matching = located.groups.test.filter(({ path }) => planned.some((file) => file.path === path))
    if (matching.some(({ relevant }) => relevant)) return 'good'
    return matching.length > 0 || (judged.belongs && planned.some(({ exists }) => !exists)) ? 'doubtful' : 'poor'
  }
  const supported = all.filter(({ standing }) => standing === 'supported')
  const strays = all.filter(({ standing }) => standing === 'stray')
  const isFounded = judged.belongs && supported.some((file) => file.isNew) && strays.length < supported.length
  if (all.every((file) => file.isNew)) return isFounded ? 'doubtful' : 'poor'
  const fit =
    supported.some(({ byUnit }) => byUnit) && supported.length > all.length / 2 ? STEP_UP[judged.fit] : judged.fit
  if (fit === 'poor') return isFounded ? 'doubtful' : 'poor'
  return judged.belongs && supported.length > 0 ? fit : 'doubtful'
}

function summaryOf(fit: Fit, files: FileVerdict[], { files: [leader] }: Located, belongs: boolean): string {
  const supported = files.filter(({ standing }) => standing === 'supported').length
  const tally =
    files.length === 1
      ? `The planned file is ${supported === 1 ? '' : 'not '}supported`
      : `${supported} of the ${countOf(files.length, 'planned file')} ${supported === 1 ? 'is' : 'are'} supported`
  if (fit === 'good') return `The design fits the request. ${tally}.`
  if (!belongs) {
    return fit === 'poor'
      ? 'Nothing ties the design to the request, which matches no code. Sharing a word does not count as a match.'
      : 'The request matches no code clearly, so the design’s fit is in doubt.'
  }
  if (
    fit === 'doubtful' &&
    supported === files.length &&
    files.every(({ intent }) => intent === 'create' || intent === 'test')
  ) {
    return 'The design only adds files, so no existing code vouches for it.'
  }
  const missed = leader && !files.some(({ path }) => path.includes(leader.path))
  const pointer = missed ? ` The request points first to ${leader.path}.` : ''
  if (fit === 'doubtful' && supported === files.length)
    return `${tally}, but the design may miss part of the request.${pointer}`
  return `${fit === 'poor' ? 'The design misses where the request points.' : 'The design’s fit is in doubt.'} ${tally}.${pointer}`
}

/** Judges a design's files against the request, and finds what it leaves out and what it gets wrong. */
export async function reviewDesign(
  subject: Subject,
  design: NonNullable<Subject['design']>,
  planned: PlannedFile[],
  snapshot: Snapshot,
): Promise<{ review: DesignReview; newGround: Findings['newGround'] }> {
  const request = requestOf(subject)
  const isNonsense = asksForNothing(request, snapshot)
  const located = snapshot.locate(request, RANKED)
  const judged = await snapshot.judgeFiles(request, pathsToJudge(planned, located))
  const rulings = ruleOnFiles(snapshot, request, planned, judged.files)
  const fit = fitOf(judged, rulings, planned, located)

  const ground = located.matches > 0 || fit === 'good' ? null : newGround(snapshot, planned, request)
  for (const { path } of ground?.attachPoints ?? []) {
    if (rulings.has(path)) rulings.set(path, { standing: 'supported', reason: 'Where the new feature attaches' })
  }
  // Where the request is about nothing here, its best matches mean nothing.
  const isUnfounded = isNonsense || (fit === 'poor' && !judged.belongs && !ground)
  for (const [path, { standing }] of isUnfounded ? rulings : []) {
    if (standing !== 'stray') rulings.set(path, { standing: 'doubtful', reason: 'The request points to no code' })
  }
  const tests = planned.filter(({ path, intent }) => intent === 'test' || isTestPath(path)).map(({ path }) => path)
  const files = fileVerdicts(design.units, rulings, new Set(tests))
  const unnamed = planned.filter(({ named }) => !named).length
  const [ofFiles, ofText] = await Promise.all([
    fileContradictions(planned, snapshot),
    textContradictions(design, planned, snapshot),
  ])
  const review: DesignReview = {
    fit,
    summary: summaryOf(fit, files, located, judged.belongs),
    files,
    omissions: isUnfounded ? [] : listOmissions(judged, request, planned, snapshot),
    contradictions: [...folderContradictions(design.units, planned, snapshot), ...ofFiles, ...ofText],
  }
  if (isNonsense) {
    const summary = 'The request does not say what should change, so no design can fit it.'
    return { review: { ...review, fit: 'poor', summary }, newGround: null }
  }
  if (fit === 'good' && unnamed > MOST_UNNAMED) {
    const summary = `The design’s folders and globs hold ${countOf(unnamed, 'file')}. Name those that will change.`
    return { review: { ...review, fit: 'doubtful', summary }, newGround: null }
  }
  return { review, newGround: ground }
}

/** The review alone, with none of a gate's searches. Null for a subject that has no design. */
export async function reviewOfSubject(subject: Subject, snapshot: Snapshot): Promise<DesignReview | null> {
  const { design } = subject
  if (!design) return null
  const planned = plannedFiles(design.units, new PathTree(snapshot.files.map(({ path }) => path)))
  const { review, newGround } = await reviewDesign(subject, design, planned, snapshot.within(subject.folders))
  return newGround ? { ...review, fit: 'doubtful', summary: describeNewGround(newGround) } : review
}
