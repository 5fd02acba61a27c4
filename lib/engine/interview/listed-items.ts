import { capitalised, shortened } from '@/lib/text/wording'
import { isBlank } from '@/lib/engine/limits'
import { isNothing } from './replies'

const MOST_SUBJECTS = 12
const SUBJECT_CHARACTERS = 80
/** Longer parts between commas are clauses of one sentence, and no list. */
const WORDS_IN_AN_ITEM = 7
const BETWEEN_NOUNS = /, (?:and )?| and | & /i
/** "And" parts two actions only when each has an object of its own: "offer a lift and ask for a lift". */
const BETWEEN_ACTIONS =
  /, (?:and )?|(?<=\w (?:an?|the|their) \w{1,30}) and (?=(?!then )\w+ (?:\w+ )?(?:an?|the|their) )/i
const BETWEEN_SENTENCES = /(?<=[.!])(?<!\b(?:Mrs?|Ms|Dr|St|vs|e\.g|i\.e)\.) +(?=\p{Lu})/u

/** The lines of an answer, without their bullets and numbers. */
export function linesOf(text: string): string[] {
  return text
    .split(/[\r\n]+/)
    .map((line) => line.replace(/^\s*(?:[-*•–]|\d+[.)])\s+/, '').trim())
    .filter((line) => !isBlank(line))
}

/** The statements of an answer: its lines, or the sentences of its only line. */
export function statementsOf(text: string): string[] {
  const lines = linesOf(text)
  return lines.length > 1 ? lines : lines.flatMap((line) => line.split(BETWEEN_SENTENCES))
}

function partsOf(sentence: string, separator: RegExp): string[] {
  const parts = sentence.split(separator).filter((part) => !/^(?:who|which|that|so|because|like)\b/i.test(part))
  return parts.every((part) => part.split(/\s+/).length <= WORDS_IN_AN_ITEM) ? parts : [sentence]
}

function nameOf(item: string, { withWho } = { withWho: false }): string {
  const [head = ''] = item.split(withWho ? /:\s| [-–—] |, who |,? because / : /:\s| [-–—] |,? (?:who|because) /)
  const name = head
    .replace(/^(?:(?:u+m+|h+m+|maybe|probably|perhaps|i guess|i think|and|also|just|only|mostly|mainly)\b[\s,]*)+/i, '')
    .replace(/(?:,? i (?:guess|think))?[\s.!?,]{0,9}$/i, '')
  return capitalised(shortened(name.trim(), SUBJECT_CHARACTERS))
}

export function subjectKey(subject: string): string {
  return subject.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '-')
}

/** The things that an answer lists: one a line, or on one line with commas. `nouns` may also be joined by "and". */
export function subjectsOf(text: string, { nouns }: { nouns: boolean }): string[] {
  if (isNothing(text)) return []
  const lines = linesOf(text.replace(/ ?\([^()]*\)/g, ''))
  const separator = nouns ? BETWEEN_NOUNS : BETWEEN_ACTIONS
  const items =
    lines.length > 1
      ? lines.filter((line) => !line.endsWith(':'))
      : lines.flatMap((line) => line.split(/[;.]\s+/)).flatMap((sentence) => partsOf(sentence, separator))
  const named = items.slice(0, MOST_SUBJECTS * 4).map((item) => ({ item, key: subjectKey(nameOf(item)) }))
  const names = named
    // "Parents who drive" and "parents who need a lift" are told apart only by what follows "who".
    .map(({ item, key }) => nameOf(item, { withWho: named.filter((each) => each.key === key).length > 1 }))
    .filter((name) => /[\p{L}\p{N}]/u.test(name))
  return [...new Map(names.map((name) => [subjectKey(name), name])).values()].slice(0, MOST_SUBJECTS)
}
