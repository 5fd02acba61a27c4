import type { Citation } from '@/lib/engine/artifacts/citation'
import { listOf } from '@/lib/text/wording'
import type { Area } from './areas'

const MOST_NAMES = 8

/** `data-access` is the library through which the data store is reached. */
export type FactTopic = Area | 'data-access' | 'tables' | 'integrations' | 'name' | 'one-line'

/** Something that a line of the repository shows. Within a topic, the best-founded fact comes first. */
export interface Fact {
  topic: FactTopic
  /** Reads in the middle of a sentence, such as "Postgres" or "Django’s own accounts". */
  name: string
  /** The option of the catalogue that it is a case of, if any. */
  option: string | null
  citation: Citation
}

export interface RepositoryFacts {
  /** Set while the worker reads. A result for any other id is discarded. */
  jobId: string | null
  failure: string | null
  found: Fact[]
}

export function factsOn(facts: readonly Fact[], topic: FactTopic): Fact[] {
  return facts.filter((fact) => fact.topic === topic)
}

export function namesOf(facts: readonly Fact[]): string {
  return listOf(
    facts.map(({ name }) => name),
    MOST_NAMES,
  )
}

/** Such as "`prisma/schema.prisma`, line 7". Screens turn these words into a link. */
export function placeOf({ path, startLine }: Citation): string {
  return `\`${path}\`, line ${startLine}`
}
