import type { Unit } from '@/lib/engine/artifacts/design'
import { opensWithCommand } from '@/lib/engine/assessment/command'
import { capitalised, countOf, shortened } from '@/lib/engine/assessment/wording'
import { isBlank } from '@/lib/engine/limits'
import { allFiles, baseName, splitFileList } from './criterion-files'
import type { TaskFiles } from './task'

const TITLE_CHARACTERS = 100

const wordSet = (words: string): Set<string> => new Set(words.split(/\s+/))

/** Words that open a command and hardly ever a statement. */
const VERBS = wordSet(`accept adapt add adjust allow apply avoid calculate configure connect convert create define
  deprecate describe detect disable emit enable enforce ensure expose extend extract generate give handle hide implement
  improve include integrate introduce keep let make migrate notify persist prepare prevent provide refactor refuse
  register reject remove rename replace require resolve restore reuse rewrite send show simplify tell validate verify`)

/** Words that are a verb in "Export the board" and a noun in "Export finishes in a second". */
const VERBS_OR_NOUNS = wordSet(`block build cache call change check clean clear close copy count cover delete display
  document download draw drop export fetch filter fix flag import index limit link list load lock log map mark measure
  merge move open parse pass publish query queue raise read record release render report reset retry return roll route
  run save schedule search serve set ship sort split start stop store stream support switch sync test track update
  upgrade upload use warn wire wrap write`)

const DETERMINERS = wordSet('a an the all any each every its their one no only both up out')
const AUXILIARIES = /\b(?:is|are|was|were|has|have|does|can|cannot|must|should|shall|will)\b/i
const NAMES = wordSet(`I Android Chrome Django Docker English Excel Firefox Flask Git Google Java Kafka Linux Markdown
  Node Postgres Prisma Python Rails React Redis Ruby Rust Safari Slack Stripe Unicode Vite Windows`)

function isCommand(text: string, orNamePhrase: boolean): boolean {
  const [first = '', second = ''] = text.toLowerCase().split(' ', 2)
  const isStatement = AUXILIARIES.test(text.split(' ', 4).join(' '))
  if (opensWithCommand(text)) return true
  if (VERBS.has(first)) return DETERMINERS.has(second) || !isStatement
  return VERBS_OR_NOUNS.has(first) && (DETERMINERS.has(second) || (orNamePhrase && second !== '' && !isStatement))
}

function oneLine(text: string): string {
  return text
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim()
    .replace(/[.!;:]{1,3}$/, '')
}

/** The text as it reads in the middle of a sentence. Names and code keep their capital. */
function midSentence(text: string): string {
  const word = /^[A-Z][a-z]*(?![\w./(])/.exec(text)?.[0]
  return word === undefined || NAMES.has(word) ? text : text.charAt(0).toLowerCase() + text.slice(1)
}

/** Cut at the end of a clause where there is one. */
function brief(title: string): string {
  if (title.length <= TITLE_CHARACTERS) return title
  const clause = /^.{40,}(?=[;.] | \(| — |, (?:and|but|so|with|which) )/u.exec(title.slice(0, TITLE_CHARACTERS))
  return clause?.[0] ?? shortened(title, TITLE_CHARACTERS)
}

function isPlural(subject: string): boolean {
  const [head = ''] = subject.split(/ (?:of|in|on|for|with|without|from|to|at|by|who|that|which) /, 1)
  return /(?:[^siu]s|\b(?:I|we|you|they|people))$/i.test(head)
}

function thirdPerson(verb: string): string {
  if (verb === 'have') return 'has'
  if (/[^aeiou]y$/.test(verb)) return `${verb.slice(0, -1)}ies`
  return /(?:[osxz]|[cs]h)$/.test(verb) ? `${verb}es` : `${verb}s`
}

/** "The list should show it" as "The list shows it", since "Ensure" already says that it should. */
function asFact(text: string): string {
  const wish =
    /(?<=^|, | and )((?:[^\s,]+ ){1,12}?)(?:should|must|shall) (not )?((?:(?:never|always|also|still|only|no longer|\w+(?<!p)ly) )?)([a-z]+)\b/g
  return text.replace(wish, (_, subject: string, not: string | undefined, adverb: string, verb: string) => {
    const isMany = isPlural(subject.trim().split(' and ').at(-1) ?? '')
    if (verb === 'be') return `${subject}${isMany ? 'are' : 'is'} ${not ?? ''}${adverb}`.trimEnd()
    if (not) return `${subject}${isMany ? 'do' : 'does'} not ${adverb}${verb}`
    return `${subject}${adverb}${isMany ? verb : thirdPerson(verb)}`
  })
}

function asCommand(wording: string): string {
  const text = oneLine(wording)
  const opensWithCondition = /^(?:when|if|after|before|given|once|while|with|without|on|for)\b/i.test(text)
  // As in "Share a list: they get a link".
  const opensWithAction = !opensWithCondition && /^\w+ (?:an?|the|their) [^:]{1,70}: /.test(text)
  if (isCommand(text, false) || opensWithAction) return capitalised(text)
  return `Ensure ${opensWithCondition ? 'that ' : ''}${midSentence(asFact(text))}`
}

/** A criterion as a title that starts with a verb. */
export function criterionTitle(criterion: string): string {
  return brief(asCommand(criterion.replaceAll('`', '')))
}

/** Starts with a verb: the unit's name where that is one and the task is all of the unit, or else the criterion. */
export function taskTitle(unit: Unit, criterion: string, files: TaskFiles, isOnlyTask: boolean): string {
  const name = oneLine(unit.name)
  // "Change cli.ts" says where to work but not what for.
  const namesOnlyAPlace = /^(?:Change|Fix) (?:\S+ in |\S+, |\S+\.\w+ and )*\S+\.\w+$/.test(name)
  if (isOnlyTask && !namesOnlyAPlace && isCommand(name, true)) return brief(capitalised(name))
  const { wording, list } = splitFileList(criterion)
  const [, sentence = '', part = ''] = /^(.*?)( \(part \d+ of \d+\))?$/s.exec(wording) ?? []
  const title = criterionTitle(sentence) + part
  const [first, ...more] = allFiles(files)
  if (list === null || first === undefined) return title
  return `${title} (${oneLine(baseName(first))}${more.length > 0 ? ` and ${countOf(more.length, 'more file')}` : ''})`
}

export function taskGoal(unit: Unit, criterion: string): string {
  const { wording } = splitFileList(criterion)
  const own = `${asCommand(wording)}.`
  const [purpose = ''] = oneLine(unit.goal).split(/(?<=[a-z]{2})\. (?=[A-Z])/, 1)
  if (purpose.endsWith(` so that ${midSentence(oneLine(wording))}`)) return `${purpose}.`
  if (!isBlank(purpose) && purpose !== oneLine(wording)) return `${own} Its unit’s goal: ${midSentence(purpose)}.`
  return isBlank(unit.name) ? own : `${own} It is part of “${oneLine(unit.name)}”.`
}
