import { withoutStop } from '@/lib/text/wording'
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
/** Shows that the first word was a noun, as in "Export fails on Safari", but not in "Remove broken links". */
const FINITE_VERB =
  /(?:^| )(?:is|are|was|were|has|does|should|must|will|cannot|can|fails|crashes|breaks|throws|raises|returns|shows|hangs|takes|ignores|loses|gives|drops|produces|broken(?= since|$)|not|\w+n['’]t)(?: |$)/i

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
