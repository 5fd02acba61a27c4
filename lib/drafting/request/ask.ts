import { opensWithCommand } from '@/lib/engine/assessment/command'
import { readInstruction } from './instruction'
import { isComplaint } from './outcome'
import type { Statement } from './read-request'

const MOST_BACKGROUND = 4
const WANTED = /\b(?:should|must|ought to)\b/i
const WANTED_ABILITY = /\b(?:should|must|needs? to) be able to\b/i
/** Says too little apart from the sentence before it, or only asks the reader to look. */
const NO_ASK =
  /^(?:\S+ (?:it|them|this|that|these|those)\b|(?:fix|see|note|try|imagine|consider|do not|don['’]t|never|let (?:me|us) know)\b)|\binstead\W*$|[:?]$/i
/** After a fault, these tell how to see it. */
const STEP = /^(?:open|click|go|run|type|press|visit|start|select|choose|enter|reload)\b/i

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
