import { LISTED_MATCHES, type Findings, type SourceId, type SourceResult } from '@/lib/engine/gates/evidence'
import type { Contradiction } from '@/lib/engine/gates/review'
import { GitError } from '@/lib/repo/git/git-error'
import { listTree } from '@/lib/repo/git/list-tree'
import { blankFindings, LEFT_OUT, notUsed, UNFINISHED } from './blank-findings'
import type { Check, Outcome, Surroundings } from './check'
import { checkClaims } from './claims/check-claims'
import { PathTree } from './claims/path-tree'
import { plannedFiles, type PlannedFile } from './claims/planned-files'
import { scanImpact } from './impact/scan-impact'
import { newGround } from './new-ground'
import { shownQuery, subjectQueries } from './queries'
import { reviewDesign } from './review/review-design'
import { likePlans } from './sources/earlier-plans'
import { withExcerpt, withoutExcerpt } from './sources/excerpts'
import { searchCommits } from './sources/history-source'
import { searchRepo } from './sources/repo-source'
import { webQuery } from './sources/web-query'
import { unitCitations } from './unit-citations'
import { findWarnings } from './warnings'

/** Every path of a commit, or null if the repository no longer has it, as after a force-push. */
async function pathsAt(gitDir: string, commit: string): Promise<string[] | null> {
  try {
    return (await listTree(gitDir, commit)).map(({ path }) => path)
  } catch (error) {
    if (error instanceof GitError && error.kind === 'failed') return null
    throw error
  }
}

interface Run extends Surroundings {
  check: Check
  planned: PlannedFile[]
  /** Adds to the findings. A source's result replaces the one that it had. */
  found: (more: Partial<Findings>, source?: SourceResult) => void
}

const UNGROUNDED_ADVICE = [
  'Check that each unit lists the right files, and say what it changes in the words that the code uses.',
  'If nothing like this exists yet, add the file that it attaches to: routes, an entry point, a schema or a manifest.',
]

/** Starts a source's clock. The function it returns gives the result so far. */
function clockFor(source: SourceId, queries: string[]): (matches: number) => SourceResult {
  const started = performance.now()
  return (matches) => ({
    source,
    status: 'used',
    reason: null,
    query: shownQuery(queries.at(-1) ?? ''),
    matches,
    durationMs: Math.round(performance.now() - started),
  })
}

async function repo(run: Run, contradictions: Contradiction[]): Promise<number> {
  const { check, snapshot, planned, found } = run
  const used = clockFor('repo', subjectQueries(check.subject))
  const { matches, best, closest, sharpen } = searchRepo(check.subject, snapshot, planned)
  found({ files: best.map(withoutExcerpt), closest: closest.map(withoutExcerpt), sharpen }, used(matches))
  found({ files: await Promise.all(best.map((match) => withExcerpt(match, snapshot))) }, used(matches))
  found({ warnings: await findWarnings(check.subject, run, planned, contradictions) }, used(matches))
  return matches
}

function history({ check, snapshot, found }: Run): number {
  const queries = subjectQueries(check.subject)
  if (snapshot.historyLength <= 1 && check.earlierPlans.length === 0) {
    found({}, notUsed('history', 'skipped', 'There are no earlier commits or plans.'))
    return 0
  }
  const used = clockFor('history', queries)
  const { matches, best } = searchCommits(snapshot, check.planKey, queries)
  found({ commits: best, plans: likePlans(check.subject.problem, check.earlierPlans) }, used(matches))
  return matches
}

async function web(run: Run): Promise<void> {
  const { check, planned, web: search, found } = run
  const query = search && (await webQuery(check.subject, run, planned))
  if (search === null || query === null) {
    found({}, notUsed('web', 'skipped', search ? 'The design names nothing external.' : 'No search provider is set.'))
    return
  }

  const used = clockFor('web', [query])
  try {
    const pages = await search(query)
    found({ web: pages.slice(0, LISTED_MATCHES) }, used(pages.length))
  } catch (error) {
    found({}, { ...used(0), status: 'failed', reason: error instanceof Error ? error.message : 'The search failed.' })
  }
}

/**
 * Checks a subject against one commit. `onFindings` hears of each step as it ends, so that a run which is stopped
 * still has a partial result. Claims and the design's fit come first: no partial result may look better for having missed them.
 */
export async function runCheck(
  check: Check,
  surroundings: Surroundings,
  onFindings?: (findings: Findings) => void,
): Promise<Outcome> {
  const { gitDir } = surroundings
  const { design, problem, folders, targetBranch: branch } = check.subject
  const snapshot = surroundings.snapshot.within(folders)
  let findings: Findings = { ...blankFindings(check.tier, snapshot.commit, UNFINISHED), ...(branch && { branch }) }
  const found: Run['found'] = (more, result) => {
    const sources = findings.sources.map((source) => (source.source === result?.source ? result : source))
    findings = { ...findings, ...more, sources }
    onFindings?.(findings)
  }

  let planned: PlannedFile[] = []
  if (design) {
    const now = new PathTree(snapshot.files.map(({ path }) => path))
    const before = check.baselineCommit === null ? null : await pathsAt(gitDir, check.baselineCommit)
    const ground = { now, baseline: before && new PathTree(before), completed: check.completed }
    found({ doubts: design.doubts, claims: checkClaims(design.units, { ...ground, renamedTo: snapshot.renamedTo }) })
    planned = plannedFiles(design.units, now)
    found(await reviewDesign(check.subject, design, planned, snapshot))
  }

  const run: Run = { ...surroundings, snapshot, check, planned, found }
  const leftOut = LEFT_OUT[check.tier]
  const matches = (await repo(run, findings.review?.contradictions ?? [])) + (leftOut.history ? 0 : history(run))
  if (matches === 0 && !design) found({ newGround: newGround(snapshot, planned, problem) })
  if (matches === 0 && findings.review?.fit === 'poor' && !findings.newGround) found({ sharpen: UNGROUNDED_ADVICE })
  if (design && check.tier === 'full') found({ impact: await scanImpact(snapshot, design.units, planned) })
  const [citations] = await Promise.all([unitCitations(snapshot, planned, problem), leftOut.web ? null : web(run)])
  return { findings, citations }
}
