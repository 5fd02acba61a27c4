import type { Brief } from '@/lib/drafting/request/brief'
import type { RelatedPlan } from '@/lib/engine/discover/related-plan'
import { Refused } from '@/lib/engine/refusal'
import { readFrontmatter, type Frontmatter } from '@/lib/formats/markdown/frontmatter'
import { planFileName } from '@/lib/formats/plan-paths'
import { likePlans } from '@/lib/grounding/sources/earlier-plans'
import type { Snapshot } from '@/lib/repo/snapshot'
import { baseOf } from '@/lib/text/paths'
import { shortened } from '@/lib/text/wording'
import { sharedCount, stemsOf } from '@/lib/text/words'
import type { Board } from './board'

type Candidate = Omit<RelatedPlan, 'reason'>

const PLAN_FILE = /^docs\/plans\/(?!(?:index|readme)\.md$)[^/]+\.md$/i
const KEY = /^\d{4}-\d\d-\d\d-\d{3,}(?!\w)/
const RETIRED = /^(?:archived|superseded|inactive)\b/i
const MOST_READ = 30
const MOST_KEPT = 3
const SUMMARY_CHARACTERS = 400

/** A plan whose frontmatter is broken is still worth finding, by its heading. */
function frontmatterOf(text: string): Frontmatter | null {
  try {
    return readFrontmatter(text)
  } catch (error) {
    if (error instanceof Refused) return null
    throw error
  }
}

function describeFile(file: string, content: string): Candidate | null {
  const text = content.replace(/\r\n?/g, '\n')
  const frontmatter = frontmatterOf(text)
  const field = (name: string): string => {
    const value = frontmatter?.fields.get(name)
    return typeof value === 'string' ? value.trim() : ''
  }
  if (RETIRED.test(field('status'))) return null
  const heading = /^# +(.+)/m.exec(frontmatter?.body ?? text)
  const body = (frontmatter?.body ?? text).slice(heading?.index)
  const prose = body.split(/\n\s*\n/).find((block) => /^\p{L}/u.test(block.trim())) ?? ''
  return {
    key: (KEY.exec(baseOf(file)) ?? KEY.exec(field('planid')))?.[0] ?? null,
    planId: null,
    file,
    isPublished: true,
    title: shortened(field('title') || (heading?.[1] ?? baseOf(file)), 200),
    summary: shortened((field('description') || prose).replace(/\s+/g, ' ').trim(), SUMMARY_CHARACTERS),
    state: 'in the repository',
  }
}

/** Of many files, those that the search ranks or whose names share the most words. */
function worthReading(files: string[], brief: Brief, snapshot: Snapshot): string[] {
  if (files.length <= MOST_READ) return files
  const asked = stemsOf(brief.title)
  const ranked = snapshot.locate(brief.query, 200).groups.docs.filter(({ path }) => files.includes(path))
  const named = files
    .map((path) => ({ path, shared: sharedCount(stemsOf(baseOf(path)), asked) }))
    .filter(({ shared }) => shared > 0)
    .toSorted((a, b) => b.shared - a.shared)
  return [...new Set([...ranked, ...named].map(({ path }) => path))].slice(0, MOST_READ)
}

async function candidatesFor(ownKey: string, brief: Brief, snapshot: Snapshot, board: Board): Promise<Candidate[]> {
  const files = snapshot.files.map(({ path }) => path).filter((path) => PLAN_FILE.test(path))
  const fileOf = new Map(files.map((path) => [KEY.exec(baseOf(path))?.[0], path]))
  const onBoard = board.plans
    .filter(({ isRetired }) => !isRetired)
    .map(({ id, key, title, summary, state }) => ({
      key,
      planId: id,
      file: fileOf.get(key) ?? `docs/plans/${planFileName({ key, title })}`,
      isPublished: fileOf.has(key),
      title,
      summary: shortened(summary, SUMMARY_CHARACTERS),
      state,
    }))
  const known = new Set([ownKey, ...board.plans.map(({ key }) => key)])
  const candidates: Candidate[] = [...onBoard]
  const others = files.filter((path) => !board.retiredFiles.includes(path))
  for (const file of worthReading(others, brief, snapshot)) {
    const found = describeFile(file, (await snapshot.read(file)) ?? '')
    if (found && !known.has(found.key ?? '')) candidates.push(found)
  }
  return candidates
}

/** Plans on the board or under docs/plans/ that are about the same thing, by their titles and then their descriptions. */
export async function findRelatedPlans(
  own: { key: string; problem: string },
  brief: Brief,
  snapshot: Snapshot,
  board: Board,
): Promise<RelatedPlan[]> {
  const candidates = await candidatesFor(own.key, brief, snapshot, board)
  const byTitle = candidates.map(({ file, title }) => ({ key: file, title, problem: '' }))
  const byDescription = candidates.map(({ file, title, summary }) => ({ key: file, title, problem: summary }))
  const matches = [...likePlans(brief.title, byTitle), ...likePlans(own.problem, byDescription)]
  const reasons = new Map(matches.map(({ key, reasons: [reason = ''] }) => [key, reason]))
  return [...reasons]
    .slice(0, MOST_KEPT)
    .flatMap(([file, reason]) => candidates.filter((each) => each.file === file).map((each) => ({ ...each, reason })))
}
