import type { ImportedFile } from '@/lib/engine/import/imported-plan'
import { pathIn } from './path-shape'

type Meaning = Pick<ImportedFile, 'intent' | 'basis'>

const READ_CHARACTERS = 4_000
const CREATES = /^(?:create|write|generate|scaffold|build|new)$/
const MODIFIES =
  /^(?:update|modify|edit|change|refactor|fix|extend|replace|patch|adjust|amend|rewrite|enhance|rework|revise|simplify)$/
const REMOVES = /^(?:delete|remove|drop)$/
const ADDS = /^(?:add|register|wire|integrate|append|insert|export|wrap|mount)$/
const PLACES = /^(?:in|inside|within|at)$/
/** Words that may stand between a verb or a preposition and its file. */
const FILLERS = /^(?:the|a|an|and|existing|files?|both|&|\+|)$/
const DOUBT =
  /\b(?:or|if (?:it |one |they )?(?:exists?|present|needed|necessary|any|applicable)|e\.g|such as|create\/|\/create)\b/i

export const UNKNOWN: Meaning = { intent: 'unknown', basis: 'hint' }

/** What a verb says of a file, given the word before that file. */
export function meaningOf(verb: string, before: string = verb): Meaning {
  const isObject = before === verb
  const isPlace = PLACES.test(before)
  if (CREATES.test(verb))
    return /^(?:from|like|see|using|per|on)$/.test(before) ? UNKNOWN : { intent: 'create', basis: 'verb' }
  if (MODIFIES.test(verb) && (isObject || isPlace)) return { intent: 'modify', basis: 'verb' }
  if (REMOVES.test(verb) && isObject) return { intent: 'delete', basis: 'hint' }
  if (REMOVES.test(verb) && (isPlace || before === 'from')) return { intent: 'modify', basis: 'verb' }
  if (verb === 'add' && isObject) return { intent: 'create', basis: 'hint' }
  return ADDS.test(verb) && /^(?:to|into)$/.test(before) ? { intent: 'modify', basis: 'hint' } : UNKNOWN
}

/** After "new", a file may be the new thing or only its home: "Add new keys to en.json" changes one. */
function meaningAfterNew(verb: string, before: string): Meaning {
  const { intent } = meaningOf(verb, before)
  return intent === 'modify' ? { intent, basis: 'hint' } : meaningOf('new', before)
}

/** Without the marks of the sentence around it. Brackets that belong to a route's folder stay. */
function bare(word: string): string {
  const opened = /^[([][^/]*[)\]]\//.test(word) ? word : word.replace(/^[(["'*“]{1,4}/, '')
  // Korean opens a bracket without a space before it.
  return opened.replace(/[)\]"'*”,.:;!?]{1,5}$/, '').replace(/^[^/(]+\((?=[^()]+$)/, '')
}

function filesOfSentence(sentence: string, line: number): ImportedFile[] {
  const files: ImportedFile[] = []
  const isDoubtful = DOUBT.test(sentence)
  let verb = ''
  let before = ''
  let opensClause = true
  let saysNew = false
  for (const [token, code] of sentence.matchAll(/`([^`]+)`|[^\s`（）、，：「」]+/g)) {
    const word = code ?? bare(token)
    const path = /[./]|file$/.test(word) ? pathIn(word, code === undefined ? 'prose' : 'code') : null
    const lower = code === undefined ? word.toLowerCase() : '`'
    if (path !== null) {
      const meaning = saysNew ? meaningAfterNew(verb, before) : meaningOf(verb, before)
      files.push({ path, line, ...meaning, ...(isDoubtful && { basis: 'hint' }) })
    } else if (opensClause && [CREATES, MODIFIES, REMOVES, ADDS].some((verbs) => verbs.test(lower))) {
      verb = before = lower
      saysNew = false
    } else if (!FILLERS.test(lower)) {
      before = lower
      saysNew ||= lower === 'new'
    }
    // A count opens no clause, or "Add 3 new keys" would have "new" as its verb.
    if (!/^\d+$/.test(token)) opensClause = /^(?:and|then|also|[^a-z`]*)$/.test(lower) || /[:,]\**$/.test(token)
  }
  return files
}

/** The files that a line of prose names, each with what its wording says is to happen to it. */
export function mentionedFiles(text: string, line: number): ImportedFile[] {
  const read = text.slice(0, READ_CHARACTERS).replace(/\[([^[\]]{1,300})\]\([^()\s]{1,300}\)/g, '$1')
  return read.split(/(?<=[.;!?])(?<!e\.g\.)\s+(?=[A-Z])|[;。]\s/).flatMap((sentence) => filesOfSentence(sentence, line))
}

/** Each path once, with the first intent that is given for it. */
export function distinctFiles(files: ImportedFile[]): ImportedFile[] {
  const byPath = new Map<string, ImportedFile>()
  for (const file of files) {
    const known = byPath.get(file.path)
    if (!known || (known.intent === 'unknown' && file.intent !== 'unknown')) byPath.set(file.path, file)
  }
  return [...byPath.values()]
}
