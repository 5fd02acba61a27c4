import { opensWithCommand } from '@/lib/engine/assessment/command'
import { readInstruction } from './instruction'
import type { Statement } from './read-request'

const MOST_BACKGROUND = 4
const WANTED = /\b(?:should|must|ought to)\b/i
const WANTED_ABILITY = /\b(?:should|must|needs? to) be able to\b/i
/** Says too little apart from the sentence before it, or only asks the reader to look. */
const NO_ASK =
  /^(?:\S+ (?:it|them|this|that|these|those)\b|(?:fix|see|note|try|imagine|consider|do not|don['’]t|never|let (?:me|us) know)\b)|\binstead\W*$|[:?]$/i
/** After a fault, these tell how to see it. */
const STEP = /^(?:open|click|go|run|type|press|visit|start|select|choose|enter|reload)\b/i

const WISH = /\b(?:should(?:n['’]t)?|must|shall|ought to|needs? to|ha(?:s|ve) to|expect(?:ed)?)\b/i
const FAULTS = [
  /\b(?:can['’]?t|cannot|unable to|(?:not |im)possible to|no longer (?:seems to work|works)|not working)\b/i,
  /\S (?:does|do|is|are)(?: not|n['’]?t) /i,
  /\b(?:is|are|gets?) (?:too|very|broken|slow|wrong|incorrect|missing|lost|ignored|stuck|duplicated|cut off|truncated|dropped|empty|blank)\b/i,
  /(?<=\S )(?<!\b(?:an?|the|to|of|on|line|page) )(?:crash(?:es)?|fails?|hangs?|freezes?|breaks?|throws?|raises|panics?|leaks?|ignores|loses|drops|times? out|flickers?|disappears?|overflows?|overlaps?|incorrectly|wrongly)\b/i,
  /\S (?:returns|shows|gives|produces|generates|uses|reports) (?:an? |the )?(?:wrong|incorrect|invalid|stale|duplicate|error|50\d|404)/i,
]

/** Whether a sentence says what ought to be so. */
export function isWish(sentence: string): boolean {
  return WISH.test(sentence) && !/\?$|\bas expected\b/.test(sentence)
}

/** Whether a sentence reports something going wrong. */
export function isComplaint(sentence: string): boolean {
  const instruction = readInstruction(sentence)
  if (instruction) return instruction.verb === 'fix'
  // "When the file is not found" is a condition, and a quoted message is the program's wording.
  const [main = ''] = sentence
    .replace(/^(?:when|if|after|while)\b[^,]*, /i, '')
    .replace(/`[^` ]*`|"[^" ]*"/g, 'x')
    .split(/[,;] | (?:when|if|unless|after|while|because|that|which|but|so) |[`"“]/i)
  return !isWish(sentence) && FAULTS.some((fault) => fault.test(main))
}

export function isOrder(text: string): boolean {
  return readInstruction(text) !== null || opensWithCommand(text)
}

/** Where a request says what it wants: past the opening in "A task has no size. Let members estimate tasks.", else at 0. */
export function askIndexOf(statements: Statement[]): number {
  const opening = statements[0]?.text ?? ''
  // A line without a full stop is a title, and what follows "Steps" tells how to see a fault.
  if (!/[.!]$/.test(opening) || isOrder(opening) || WANTED.test(opening) || WANTED_ABILITY.test(opening)) return 0
  for (const [index, { text, section, listed }] of statements.slice(0, MOST_BACKGROUND + 1).entries()) {
    if (listed || section !== 'body' || (STEP.test(text) && isComplaint(opening))) break
    if ((isOrder(text) || WANTED_ABILITY.test(text)) && !NO_ASK.test(text)) return index
  }
  return 0
}
