import { LISTED_MATCHES, MANY_MATCHES, type FileMatch, type MatchGroup } from '@/lib/engine/gates/evidence'
import type { Subject } from '@/lib/engine/gates/subject'
import type { PlannedFile } from '@/lib/grounding/claims/planned-files'
import { namedSymbols } from '@/lib/grounding/named-symbols'
import { proseOf, subjectQueries } from '@/lib/grounding/queries'
import type { Located, RankedFile } from '@/lib/repo/found'
import type { Snapshot } from '@/lib/repo/snapshot'
import { liesIn } from '@/lib/text/paths'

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

/** The files that define a symbol which the design or a key term names. A claimed file must be relevant in its own right. */
function exactMatches(subject: Subject, snapshot: Snapshot, planned: PlannedFile[]): Candidate[] {
  const passages = subject.design ? proseOf(subject) : subject.keyTerms
  return namedSymbols(passages)
    .filter(({ declaredNew }) => !declaredNew)
    .flatMap(({ name }) => {
      const definers = snapshot.definitionsOf(name).map(({ path }) => path)
      const paths = [...new Set(definers)].filter((path) => liesIn(snapshot.folders, path))
      if (paths.length > TELLING_DEFINITIONS || planned.some(({ path }) => paths.includes(path))) return []
      return paths.flatMap((path) => {
        const group = snapshot.file(path)?.group
        return group ? [{ path, group, reasons: [`Defines ${name}`], query: name }] : []
      })
    })
}

/** Each file once, as the first search to find it described it. */
function merged(candidates: Candidate[]): Candidate[] {
  const byPath = new Map<string, Candidate>()
  for (const { reasons, ...candidate } of candidates) {
    if (!byPath.has(candidate.path))
      byPath.set(candidate.path, { ...candidate, reasons: reasons.slice(0, KEPT_REASONS) })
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
export function searchRepo(subject: Subject, snapshot: Snapshot, planned: PlannedFile[]): RepoResult {
  const searches = subjectQueries(subject).map((query) => {
    const located = snapshot.locate(query, MANY_MATCHES)
    const relevant = everyRanked(located).filter((file) => file.relevant)
    return { query, located, ranked: relevant.map((file) => candidateOf(file, query)) }
  })
  const toCreate = new Set(planned.filter(({ intent }) => intent === 'create').map(({ path }) => path))
  const matches = merged([
    ...searches.flatMap(({ ranked }) => ranked),
    ...exactMatches(subject, snapshot, planned),
  ]).filter(({ path }) => !toCreate.has(path))

  const unlisted = Math.max(0, ...searches.map(({ located, ranked }) => located.matches - ranked.length))
  const { query = '', located } = searches.at(-1) ?? {}
  const closest = matches.length > 0 ? [] : (located?.files.filter(({ score }) => score > 0) ?? [])
  return {
    matches: matches.length + unlisted,
    best: bestOf(matches),
    closest: closest.slice(0, CLOSEST).map((file) => candidateOf(file, query)),
    sharpen: subject.design ? [] : (located?.sharpen ?? []),
  }
}
