import { capitalised } from '@/lib/engine/assessment/wording'
import { hasFiniteVerb, isPlural, readInstruction } from './instruction'

/** A name in the code, or a word for something that software does. Any other noun may be the fault itself. */
const FEATURE =
  /^(?:the )?(?:`[^`]+`|\S*(?:\w[._]\w|\(\))\S*)$|\b(?:support|handling|parsing|rendering|sorting|matching|loading|binding|routing|caching|logging|formatting|encoding|decoding|escaping|rounding|scrolling|detection|validation|resolution|generation|calculation|conversion|pagination|navigation|authentication|completion|seriali[sz]ation|log-?in|log-?out|sign-?in|search|filters?|exports?|imports?|uploads?|downloads?|redirects?|builds?|links?|buttons?|commands?|options?|checkout)(?: of .+)?$/i

/** The outcome of "Fix ⟨noun⟩", which says where the fault is and not what. Null for any other sentence. */
export function mendedOutcome(sentence: string): string | null {
  const instruction = readInstruction(sentence)
  if (instruction?.verb !== 'fix' || instruction.negated) return null
  const { object, rest } = instruction
  const whole = `${object}${rest}`
  if (
    object === '' ||
    whole.length > 200 ||
    hasFiniteVerb(object) ||
    /^(?:[,;:]| [(–—-]| (?:by|to|so|that|which|where) )/.test(rest)
  )
    return null
  if (FEATURE.test(object)) return capitalised(`${object} ${isPlural(object) ? 'work' : 'works'}${rest}`)
  const end = whole.search(/ (?:when|whenever|if|after|while|during|unless|before) |$/)
  return `The problem with ${whole.slice(0, end)} no longer occurs${whole.slice(end)}`
}
