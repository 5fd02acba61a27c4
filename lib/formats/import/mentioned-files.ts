import type { ImportedFile } from '@/lib/engine/import/imported-plan'
import { movedFiles } from './listed-files'
import { lastLineIn, pathIn, withPlainPaths } from './path-shape'
import { isVerb, meaningOf, meaningOfOrder, MOVES, presumedBy, UNKNOWN, type Meaning } from './wording'

const READ_CHARACTERS = 4_000
const SENTENCE_END = /(?<=(?<!\be\.g|\bi\.e|\betc|\bvs)[.!?]\*{0,2}\s)(?=\s?[A-Z`*])|(?<=[;。]\s)/
const TOKEN = /`([^`]+)`|[^\s`（）、，：「」]+/g
/** As in "T012 [P] [US1]". */
const TASK_MARK = /^\**(?:[A-Z]{1,4}-?\d[\w.-]{0,8}|\[[\w,-]{1,20}\])[*:]*$/
/** Words that may stand between a verb or a preposition and its file. */
const FILLERS = /^(?:the|a|an|and|existing|current|old|files?|both|&|\+|)$/
const DOUBT_BEFORE =
  /\b(?:e\.g|such as|for example|optional(?:ly)?|may|might|could|consider|whether|if (?:there|we|not|needed))\b|\bor\b(?: \S+){0,4} ?$|create ?\/|\/ ?create\b/i
const DOUBT_AFTER =
  /^\W{0,4}(?:(?:or|oder|ou|или) |或)|\b(?:if (?:it |one |they )?(?:exists?|present|needed|necessary|any|applicable|missing|absent|not)|only if|optional|git-?ignored|or (?:similar|equivalent|create|new))\b/i
/** Before a path, these say that it is left alone, gone or not there yet. */
const DENIAL = /^(?:not|no|never|don['’]t|without|instead|rather|formerly|previously|was|were|future|later|planned)$/
const SAID_NEW =
  /^[*:\s]{0,4}(?:[([]|[—–-]{1,2} )[*_]{0,2}(?:(?:new|create|to be created|to create)\b(?! [a-eg-z`])|(?:renamed?|moved?|[/ ]){1,4} from\b)/i
const SAID_ABSENT =
  /^[^.`]{0,20}\b(?:(?:does|do|did)(?: not|n['’]t)(?: yet)? exist|no longer|missing|deleted|removed)\b|^ (?:path|references?|imports?)\b/i
const SAID_THERE = /^[*\s]{0,3}(?:\((?:existing|exists)\b|(?:already|currently)\b)/i

/** After "new", a file may be the new thing or only its home: "Add new keys to en.json" changes one. */
function meaningAfterNew(verb: string, before: string): Meaning {
  const meaning = meaningOf(verb, before)
  return meaning.intent === 'modify' || meaning.role === 'reference' ? meaning : meaningOf('new', before)
}

/** Without the marks of the sentence around it. Brackets that belong to a route's folder stay. */
function bare(word: string): string {
  const opened = /^[([][^/]*[)\]]\//.test(word) ? word : word.replace(/^[(["'*“]{1,4}/, '')
  // Korean opens a bracket without a space before it.
  return opened.replace(/[)\]"'*”,.:;!?]{1,5}$/, '').replace(/^[^/(]+\((?=[^()]+$)/, '')
}

/** The paths that a shell command is given. One that it writes to may be new, and a bare name may be anything. */
export function commandFiles(command: string, line: number): ImportedFile[] {
  const words = command.slice(0, READ_CHARACTERS).match(/[^\s"'`;|&=]+/g) ?? []
  const moved = /^\s*(?:git )?mv (\S+) (\S+)\s*$/.exec(command)?.slice(1) ?? []
  const [from = null, to = null] = moved.map((word) => pathIn(word, 'code'))
  if (from !== null && to !== null) return movedFiles(from, to, line, 'verb')
  const makes = words.some((word) => /^(?:touch|mkdir|cp|mv|tee|ln|rm|new|generate|init|add)$/.test(word))
  return words.flatMap((word, at): ImportedFile[] => {
    const path = word.includes('/') ? pathIn(word.replace(/::.*/, ''), 'prose') : null
    if (path === null || path.endsWith('/')) return []
    const isMade = makes || /^(?:\d?>>?|-o|--out\w*|!)$/.test(words[at - 1] ?? '')
    return [{ path, line, ...UNKNOWN, role: 'command', ...(isMade && { isDoubtful: true }) }]
  })
}

function filesOfSentence(sentence: string, firstLine: number): ImportedFile[] {
  const files: ImportedFile[] = []
  const prose = sentence.replace(/`[^`]*`/g, (span) => '`'.repeat(span.length))
  let [verb, before, earlier] = ['', '', '']
  let opensClause = true
  let previous = ''
  let saysNew = false
  let saysThere = false
  let isDenied = false
  let isPointing = false
  let isSubject = true
  let moving: ImportedFile | undefined
  for (const { 0: token, 1: code, index } of sentence.matchAll(TOKEN)) {
    const word = code ?? bare(token)
    const path = /[./]|file$/.test(word) ? pathIn(word, code === undefined ? 'prose' : 'code') : null
    const lower = code === undefined ? word.toLowerCase().replace(/^(?:→|->|=>)$/, 'to') : '`'
    const line = path === null && !code ? 0 : firstLine + sentence.slice(0, index).split('\n').length - 1
    if (path !== null) {
      const after = sentence.slice(index + token.length).replace(/^\*+/, '')
      const lastLine = lastLineIn(word, after, sentence.slice(0, index))
      const [lead, trail] = [prose.slice(Math.max(0, index - 200), index), prose.slice(index + token.length)]
      const isDoubtful =
        isDenied ||
        DOUBT_BEFORE.test(lead.slice(-80)) ||
        DOUBT_AFTER.test(trail.slice(0, 40)) ||
        SAID_ABSENT.test(after)
      // As in "Update the picker (`picker.ts`)".
      const isGloss = `${lead}${token[0]}`.match(/\(`?$/) && /^[^(]*$/.test(lead.slice(0, -1)) && trail.startsWith(')')
      let meaning = saysNew
        ? meaningAfterNew(verb, before)
        : meaningOf(
            verb,
            isGloss && !/\b(?:to|with|like|from|as|using|via|following|against)\b/.test(lead) ? '(' : before,
            earlier,
          )
      const presumed = isDoubtful ? undefined : presumedBy(lead, trail.slice(0, isSubject ? 120 : 30))
      if (isSubject) meaning = meaningOfSubject(after, before)
      if (SAID_NEW.test(after)) meaning = { intent: 'create', basis: 'verb' }
      else if (isPointing) meaning = { ...UNKNOWN, role: 'reference' }
      else if (isDenied) meaning = { ...UNKNOWN, role: 'aside' }
      else if (meaning.intent === 'unknown' && (saysThere || lastLine || SAID_THERE.test(after))) {
        meaning = meaning.role ? { ...UNKNOWN, basis: 'verb', role: 'reference' } : meaningOf('update')
      }
      const file: ImportedFile = {
        path,
        line,
        ...meaning,
        ...(presumed && { presumed }),
        ...(lastLine && { lastLine }),
      }
      if (isDoubtful) Object.assign(file, { basis: 'hint', isDoubtful })
      if (moving && /^(?:to|into|as)$/.test(before)) {
        const basis = moving.isDoubtful ? 'hint' : 'verb'
        files.splice(files.indexOf(moving), 1, ...movedFiles(moving.path, path, moving.line, basis))
      } else files.push(file)
      moving = MOVES.test(verb) && before === verb && !isDenied ? file : undefined
      saysThere = false
    } else if (opensClause && isVerb(lower) && !(isDenied && /^(?:and|or)$/.test(previous))) {
      verb = before = lower
      saysNew = isSubject = isDenied = false
    } else if (!FILLERS.test(lower) && !TASK_MARK.test(token)) {
      ;[earlier, before] = [before, lower]
      saysNew ||= lower === 'new'
      isDenied ||= DENIAL.test(lower)
      isSubject &&= files.length === 0 && /^(?:in|inside|[^a-z`]*|step|task|\d+[a-z])$/.test(lower)
      if (code?.includes(' ') && /^[a-z.][\w./-]* /.test(code)) files.push(...commandFiles(code, line))
    }
    if (/^(?:\+|plus|with|from)$/.test(lower)) saysNew = false
    if (/^(?:existing|current)$/.test(lower)) saysThere = true
    else if (/[,:]$/.test(token) || /^(?:to|into|with|and)$/.test(lower)) saysThere = false
    // It reaches over the words that say what the file is: "per the data model (`model.md`)".
    if (/^(?:per|see|cf|according)$/.test(lower)) isPointing = true
    else if (path !== null || /[,:)]$/.test(token) || (/^(?:in|into|to|and)$/.test(lower) && previous !== 'according'))
      isPointing = false
    previous = lower
    // A count or a task's id opens no clause, or "Add 3 new keys" would have "new" as its verb.
    if (!/^\d+$/.test(token) && !TASK_MARK.test(token))
      opensClause = /^(?:and|then|also|first|temporarily|[^a-z`]*)$/.test(lower) || /[:,]\**$/.test(token)
  }
  return files
}

/** A path that opens its sentence heads a note ("`a.ts` — add x", "In `a.ts`, add x") or is talked about. */
function meaningOfSubject(after: string, before: string): Meaning {
  const rest = after.replace(/^(?:(?:,| and| \+| &) `[^`]*`| \([^()]*\)|\*)+/, '')
  const [, mark, note = ''] = /^\s?([—–:→,]|-{1,2} |$)?\s*(.*)/s.exec(rest) ?? []
  if (/^in/.test(before)) return meaningOfOrder(note.replace(/^[^,:]*[,:]/, (lead) => (mark ? lead : ''))) ?? UNKNOWN
  return mark === undefined && note !== '' ? { ...UNKNOWN, role: 'aside' } : (meaningOfOrder(note) ?? UNKNOWN)
}

/** The files that some prose names, each with what its wording says is to happen to it. It may run over lines. */
export function mentionedFiles(text: string, firstLine: number): ImportedFile[] {
  if (!/[./]\S|file\b/.test(text)) return []
  let line = firstLine
  return withPlainPaths(text.slice(0, READ_CHARACTERS))
    .split(SENTENCE_END)
    .flatMap((sentence) => {
      const files = filesOfSentence(sentence, line)
      line += sentence.split('\n').length - 1
      return files
    })
}

/** How much a mention tells. Of two orders, the one to create is taken, since it cannot make a false error. */
function weightOf({ intent, basis, role }: ImportedFile): number {
  if (role) return role === 'reference' ? 1 + Number(basis === 'verb') : 0
  if (intent === 'unknown') return 3
  return { hint: 4, verb: 6, label: 8 }[basis] + Number(intent !== 'modify') - 2 * Number(intent === 'test')
}

/** Each path once, by the mention that tells most. A short name speaks for the one path that ends in it. */
export function distinctFiles(files: ImportedFile[]): ImportedFile[] {
  const byPath = new Map<string, ImportedFile>()
  for (const file of files) {
    const known = byPath.get(file.path) ?? file
    const lastLine = known.lastLine ?? file.lastLine
    byPath.set(file.path, { ...(weightOf(file) > weightOf(known) ? file : known), ...(lastLine && { lastLine }) })
  }
  return [...byPath.values()].map((file) => {
    const short = file.intent === 'unknown' ? byPath.get(file.path.slice(file.path.lastIndexOf('/') + 1)) : undefined
    return short && short.intent !== 'unknown' && !file.role
      ? { ...file, intent: short.intent, basis: short.basis }
      : file
  })
}

/**
 * A file that a task names in passing is one that it works on if its title names it, or if the task has no other.
 * That is all that can be told where the verbs are not English.
 */
export function withTargets(files: ImportedFile[], titleLine: number): ImportedFile[] {
  const hasTarget = files.some(({ role }) => role === undefined)
  return files.map((file) => {
    const { role, ...target } = file
    const isTarget = role === 'aside' && !file.isDoubtful && !/\.mdx?$/.test(file.path)
    return isTarget && (file.line === titleLine || !hasTarget) ? target : file
  })
}

/** The files of a task that is one line of text. */
export function titleFiles(title: string, line: number): ImportedFile[] {
  return withTargets(mentionedFiles(title, line), line)
}
