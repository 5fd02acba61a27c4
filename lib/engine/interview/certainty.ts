import { detectCliff, hedgesIn } from './detect-cliff'
import type { Answer } from './interview'
import { normalised } from './plain-words'
import { isVague } from './scope-lacks'

const ABOUT_THE_SPEAKER = /\b(?:i|i['’]?m|sorry|question|honest(?:ly)?)\b|\?/i
const FEWEST_WORDS = 3

function admitsNotKnowing(text: string): boolean {
  return detectCliff(text)?.confidence === 'HIGH'
}

/** What is said before the admission, as in "Customers and staff. Not sure who else." */
function knownPartOf(text: string): string | null {
  const sentences = text.split(/(?<=[.!?]\s|\n)/)
  const part = sentences
    .slice(0, Math.max(0, sentences.findIndex(admitsNotKnowing)))
    .join('')
    .trim()
  return part.split(/\s+/).length >= FEWEST_WORDS && !ABOUT_THE_SPEAKER.test(part) ? part : null
}

export function weighAnswer(text: string): Pick<Answer, 'certainty' | 'knownPart'> {
  if (admitsNotKnowing(text)) {
    const knownPart = knownPartOf(text)
    return knownPart === null ? { certainty: 'unknown' } : { certainty: 'doubtful', knownPart }
  }
  const hedges = [...new Set(hedgesIn(text))].sort((a, b) => b.length - a.length)
  if (hedges.length === 0) return { certainty: 'confident' }
  const rest = hedges.reduce((left, hedge) => left.replaceAll(hedge, ' '), normalised(text))
  return { certainty: isVague(rest) ? 'unknown' : 'doubtful' }
}
