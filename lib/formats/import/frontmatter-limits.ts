import { refuse } from '@/lib/engine/refusal'
import { refusingOverflow, TOO_DEEP } from '@/lib/formats/markdown/frontmatter'
import { depthOf, MOST_DEPTH } from '@/lib/formats/markdown/parse'

const MOST_CHARACTERS = 100_000

/** Runs a reading that parses this YAML, unless the parser would run out of time or stack on it. */
export function withinLimits<Read>(yaml: string, read: () => Read): Read {
  if (yaml.length > MOST_CHARACTERS) refuse('too_large', 'The frontmatter can be at most 100 kB. Shorten it.')
  if (yaml.split('\n').some((line) => depthOf(line) > MOST_DEPTH) || /(?:[[{]\s*){51}/.test(yaml)) {
    refuse('too_large', TOO_DEEP)
  }
  return refusingOverflow(read)
}
