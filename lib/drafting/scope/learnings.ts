import { distance } from 'fastest-levenshtein'
import type { Learning, LearningGap } from '@/lib/engine/artifacts/scope'
import { stemsOf } from '@/lib/text/words'
import { learningPath } from '@/lib/engine/research/saved-learning'
import type { Board } from './board'
import type { LearningEntry } from './learning-index'

const KEPT = ['DIRECT', 'RECOMMENDED', 'CONTEXTUAL']

/** Once a learning is published, the repository's entry is the one that counts: people may have edited it there. */
export function withBoardLearnings(entries: LearningEntry[], { learnings }: Board): LearningEntry[] {
  const saved = learnings.map((learning) => ({ ...learning, path: learningPath(learning), savedIn: learning.planKey }))
  return [...entries, ...saved.filter(({ path }) => !entries.some((entry) => entry.path === path))]
}

/** `nominated` are the risk areas that the request's words point to. */
export function matchLearnings(
  prose: string,
  entries: LearningEntry[],
  nominated: string[],
): { learnings: Learning[]; learningGaps: LearningGap[] } {
  if (entries.length === 0) return { learnings: [], learningGaps: [] }
  const asked = [...stemsOf(prose)]
  const found = (text: string): number =>
    [...stemsOf(text)].filter((stem) => asked.some((other) => isNear(stem, other))).length
  const isNamed = (text: string): boolean => found(text) > 0 && found(text) === stemsOf(text).size

  // One word of a sentence is chance. A tag, the domain or three words are a match.
  const matched = entries.filter(
    ({ title, summary, tags, domain }) => tags.some(isNamed) || isNamed(domain) || found(`${title} ${summary}`) >= 3,
  )
  const domains = new Set([
    ...matched.filter(({ tags, domain }) => isNamed(domain) || tags.some(isNamed)).map(({ domain }) => domain),
    ...nominated,
  ])
  const domainTags = new Set(entries.filter(({ domain }) => domains.has(domain)).flatMap(({ tags }) => tags))
  const related = new Set(
    entries.filter(({ tags }) => tags.some((tag) => domainTags.has(tag))).map(({ domain }) => domain),
  )

  const kept = matched.filter(
    ({ domain, applicability }) => KEPT.includes(applicability) && (domains.has(domain) || related.has(domain)),
  )
  const learnings = kept
    .map(({ path, title, summary, domain, applicability, savedIn }): Learning => {
      const relevance = domains.has(domain) && applicability === 'DIRECT' ? 'HIGH' : 'MEDIUM'
      return { path, title, summary, domain, relevance, ...(savedIn && { savedIn }) }
    })
    .toSorted((a, b) => a.relevance.localeCompare(b.relevance))
  const learningGaps = [...domains]
    .filter((domain) => !kept.some((entry) => entry.domain === domain || entry.tags.includes(domain)))
    .map((domain) => ({
      domain,
      followUp: `No current learning on ${domain} fits this request. Save what this change teaches as a learning.`,
    }))
  return { learnings, learningGaps }
}

function isNear(stem: string, other: string): boolean {
  // The stemmer keeps the e of "queue" and drops that of "queued".
  const isSame = stem.replace(/ue$/, 'u') === other.replace(/ue$/, 'u')
  return isSame || (Math.min(stem.length, other.length) >= 6 && distance(stem, other) === 1)
}
