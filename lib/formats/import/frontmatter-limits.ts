import { refuse } from '@/lib/engine/refusal'
import { depthOf, MOST_DEPTH } from '@/lib/formats/markdown/parse'

const MOST_CHARACTERS = 100_000
export const TOO_DEEP = `The frontmatter is nested more than ${MOST_DEPTH} deep. Flatten it.`

/** Runs a reading that parses this YAML, unless the parser would run out of time or stack on it. */
export function withinLimits<Read>(yaml: string, read: () => Read): Read {
  if (yaml.length > MOST_CHARACTERS) refuse('too_large', 'The frontmatter can be at most 100 kB. Shorten it.')
  if (yaml.split('\n').some((line) => depthOf(line) > MOST_DEPTH) || /(?:[[{]\s*){51}/.test(yaml)) {
    refuse('too_large', TOO_DEEP)
  }
  try {
    return read()
  } catch (error) {
    // Keys can nest within one line too, until the parser's stack runs out.
    if (error instanceof RangeError) refuse('too_large', TOO_DEEP)
    throw error
  }
}
