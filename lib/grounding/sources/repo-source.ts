import { unitLabel } from '@/lib/engine/artifacts/design'
import { LISTED_MATCHES, MANY_MATCHES, type FileMatch, type MatchGroup } from '@/lib/engine/gates/evidence'
import type { Check } from '@/lib/grounding/check'
import type { PlannedFile } from '@/lib/grounding/claims/planned-files'
import { namedSymbols } from '@/lib/grounding/named-symbols'
import { isOwnFile } from '@/lib/grounding/own-files'
import { proseOf, subjectQuery, unitQuery } from '@/lib/grounding/queries'
import type { Located, RankedFile, Snapshot } from '@/lib/repo/snapshot'

/** A match, and the text whose best lines in it are worth showing. */
export interface Candidate extends Omit<FileMatch, 'excerpt'> {
  query: string
}

export interface RepoResult {
  matches: number
  best: Candidate[]
  closest: Candidate[]
  sharpen: string[]
}

/** Enough to tell "100+" after a plan's own files are taken out. */
const RANKED = 2 * MANY_MATCHES
const CLOSEST = 3
/** A name that more files define, such as `toString`, points at none of them. */
const TELLING_DEFINITIONS = 3
const KEPT_REASONS = 3

function everyRanked({ files, groups }: Located): RankedFile[] {
  return [...new Map([...files, ...Object.values(groups).flat()].map((file) => [file.path, file])).values()]
}

function candidateOf({ path, group, reasons }: RankedFile, query: string): Candidate {
  return { path, group, reasons, query }
}

/** The files that define a symbol which the approach or a key term names. */
function exactMatches({ subject }: Check, snapshot: Snapshot): Candidate[] {
  const passages = subject.design ? proseOf(subject) : subject.keyTerms
  return namedSymbols(passages)
    .filter(({ declaredNew }) => !declaredNew)
    .flatMap(({ name }) => {
      const paths = [...new Set(snapshot.definitionsOf(name).map(({ path }) => path))]
      return (paths.length > TELLING_DEFINITIONS ? [] : paths).flatMap((path) => {
        const group = snapshot.file(path)?.group
        return group ? [{ path, group, reasons: [`Defines ${name}`], query: name }] : []
      })
    })
}

/** The claimed paths that exist and are relevant to their own unit. */
function claimedMatches(planned: PlannedFile[], snapshot: Snapshot): Candidate[] {
  const existing = planned.filter(({ exists, intent }) => exists && intent !== 'create')
  return [...new Set(existing.map(({ unit }) => unit))].flatMap((unit) => {
    const query = unitQuery(unit)
    const paths = new Set(existing.filter((file) => file.unit === unit).map(({ path }) => path))
    return everyRanked(snapshot.locate(query, RANKED))
      .filter(({ path, relevant }) => relevant && paths.has(path))
      .map((file) => candidateOf({ ...file, reasons: [`Planned in ${unitLabel(unit)}`, ...file.reasons] }, query))
  })
}

function merged(candidates: Candidate[]): Candidate[] {
  const byPath = new Map<string, Candidate>()
  for (const candidate of candidates) {
    const first = byPath.get(candidate.path) ?? candidate
    const reasons = [...new Set([...first.reasons, ...candidate.reasons])].slice(0, KEPT_REASONS)
    byPath.set(candidate.path, { ...first, reasons })
  }
  return [...byPath.values()]
}

/** The best ten, with room kept for the best of each group so that source does not crowd out tests and docs. */
function bestOf(matches: Candidate[]): Candidate[] {
  const leaders = new Map<MatchGroup, Candidate>()
  for (const match of matches) if (!leaders.has(match.group)) leaders.set(match.group, match)
  const chosen = new Set([...new Set([...leaders.values(), ...matches])].slice(0, LISTED_MATCHES))
  return matches.filter((match) => chosen.has(match))
}

/** Exact search for what the subject names, and ranked search for the files that it affects. */
export function searchRepo(check: Check, snapshot: Snapshot, planned: PlannedFile[]): RepoResult {
  const query = subjectQuery(check.subject)
  const located = snapshot.locate(query, RANKED)
  const toCreate = new Set(planned.filter(({ intent }) => intent === 'create').map(({ path }) => path))
  const counts = ({ path }: { path: string }): boolean => !isOwnFile(check.planKey, path) && !toCreate.has(path)

  const relevant = everyRanked(located).filter((file) => file.relevant)
  const ranked = relevant.map((file) => candidateOf(file, query))
  const matches = merged([...claimedMatches(planned, snapshot), ...ranked, ...exactMatches(check, snapshot)]).filter(
    counts,
  )
  const closest = matches.length > 0 ? [] : located.files.filter((file) => file.score > 0 && counts(file))
  return {
    matches: relevant.length >= RANKED ? Math.max(matches.length, located.matches) : matches.length,
    best: bestOf(matches),
    closest: closest.slice(0, CLOSEST).map((file) => candidateOf(file, query)),
    sharpen: check.subject.design ? [] : located.sharpen,
  }
}
