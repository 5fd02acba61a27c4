import { withoutStop } from './words'
import { plainVerbOf } from './verbs'

/** A sentence such as "Hide | the trash button | during collaboration". */
export interface Instruction {
  verb: string
  object: string
  rest: string
  /** It began with "don't" or "never". */
  negated: boolean
}

const AFTER_OBJECT =
  /[,;:] | \(| [–—-] | (?:to|in|into|on|onto|for|from|with|without|when|whenever|while|if|unless|until|after|before|during|at|as|by|so|against|despite|within|alongside|towards?|via|per|across|between|over|under|inside|outside|through|instead|rather|that|which|where|using|based|only|even|once|because|due to|like|similar to|modell?ed on|\w+ times|twice|next to|(?:dai|week|month|hour|lazi|ear)ly|more \w+ly|(?<=\S )every|automatically|correctly|properly|first|again)\b(?!-)/i
/** Shows that the first word was a noun, as in "Export fails on Safari". */
const FINITE_VERB =
  /(?:^| )(?:is|are|was|were|has|does|should|must|will|cannot|can|fails|crashes|breaks|throws|raises|returns|shows|hangs|takes|ignores|loses|gives|drops|produces|broken|not|\w+n['’]t)(?: |$)/i

export function readInstruction(sentence: string): Instruction | null {
  const parts =
    /^(?:(don['’]?t|do not|never) )?(?:(?:always|also|automatically|correctly|properly) )?((?:re-)?\w+) (.+)$/i.exec(
      withoutStop(sentence),
    )
  // Whatever follows "don't" is a verb.
  const verb = plainVerbOf(parts?.[2] ?? '') ?? (/^do/i.test(parts?.[1] ?? '') ? parts?.[2]?.toLowerCase() : undefined)
  if (!parts?.[3] || !verb) return null
  const tail = ` ${parts[3]}`
  const end = tail.replace(/`[^`]*`|"[^"]*"/g, (quoted) => '_'.repeat(quoted.length)).search(AFTER_OBJECT)
  const object = (end < 0 ? tail : tail.slice(0, end)).trim()
  if (!object && verb !== parts[2]?.toLowerCase()) return null
  if (FINITE_VERB.test(object) && !/^(?:fix|ensure|make|verify)$/.test(verb)) return null
  return { verb, object, rest: end < 0 ? '' : tail.slice(end), negated: parts[1] !== undefined }
}

export function hasFiniteVerb(text: string): boolean {
  return FINITE_VERB.test(text)
}

/** For "add a mode parameter to open_file": what takes it, and its name with an article. */
export function parameterOf({ verb, object, rest }: Instruction): { taker: string; name: string; rest: string } | null {
  const [, taker, after = ''] =
    /^ to (`[^`]+`|\S*\w(?:[._]\w|[a-z][A-Z]|\(\))\S*)((?: (?:to|for|so|that|which) .*)?)$/.exec(rest) ?? []
  const isParameter = / (?:param(?:eter)?|arg(?:ument)?|option|flag|prop)s?$/.test(object)
  if (verb !== 'add' || !taker || !isParameter) return null
  const hasArticle = /^(?:an?|the) /.test(object) || isPlural(object)
  return { taker, name: hasArticle ? object : `${/^\W*[aeio]/.test(object) ? 'an' : 'a'} ${object}`, rest: after }
}

export function isPlural(phrase: string): boolean {
  if (/^(?:an?|each|every|one|this) |^\w+ing (?:an?|the|\w+s$)/i.test(phrase)) return false
  const [head = ''] = phrase.split(/ (?:of|with|without|in|on|for|from|who|that) /)
  return (
    / and /.test(head) ||
    /(?:[^siu'’]s|\bpeople|\bchildren|^we|^they|^you|^I)$/.test(head.replace(/\S*\w[._]\w\S*$/, 'x'))
  )
}
