import type { Unit } from '@/lib/engine/artifacts/design'
import { opensWithCommand } from '@/lib/engine/assessment/command'
import { capitalised, countOf } from '@/lib/text/wording'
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

function isCommand(text: string, orNamePhrase: boolean): boolean {
  const [first = '', second = ''] = text.toLowerCase().split(' ', 2)
  const isStatement = AUXILIARIES.test(text.split(' ', 4).join(' '))
  // A draft quotes a report's headline after "Fix".
  if (opensWithCommand(text) || text.startsWith('Fix “')) return true
  if (VERBS.has(first)) return DETERMINERS.has(second) || !isStatement
  return VERBS_OR_NOUNS.has(first) && (DETERMINERS.has(second) || (orNamePhrase && second !== '' && !isStatement))
}

function oneLine(text: string): string {
  return text
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim()
    .replace(/[.!;:]{1,3}$/, '')
}

/** A text that is too long ends where its first sentence or clause does. One with no such place stays whole. */
export function firstClause(text: string, characters: number): string {
  if (text.length <= characters) return text
  for (const { index } of text.matchAll(/(?<!\b(?:e\.g|i\.e|etc|vs))[.;] | — /g)) {
    const clause = text.slice(0, index)
    const count = (marks: RegExp): number => clause.match(marks)?.length ?? 0
    const isClosed = count(/[([“]/g) === count(/[)\]”]/g) && count(/[`"]/g) % 2 === 0
    if (index >= characters / 4 && isClosed) return clause
  }
  return text
}

/** The words stay as they were written. A statement only gets a verb in front. */
function asCommand(wording: string): string {
  const text = oneLine(wording)
  if (isCommand(text, false)) return capitalised(text)
  // Any other opening may be a name, whose capital must stay, and "Ensure it should" is no sentence.
  const runsOn = /^(?:An?|The|Each|Every|All|No|Only|It|Its) /.test(text) && !/\b(?:should|must|shall)\b/i.test(text)
  return runsOn ? `Ensure ${text.charAt(0).toLowerCase()}${text.slice(1)}` : `Ensure: ${text}`
}

/** A criterion as a title that starts with a verb. */
export function criterionTitle(criterion: string): string {
  return firstClause(asCommand(criterion), TITLE_CHARACTERS).replaceAll('`', '')
}

/** Starts with a verb: the unit's name where that is one and the task is all of the unit, or else the criterion. */
export function taskTitle(unit: Unit, criterion: string, files: TaskFiles, isOnlyTask: boolean): string {
  const name = oneLine(unit.name)
  // "Change cli.ts" says where to work but not what for, and would outlive the file.
  const namesAPlace = /^(?:Change|Fix) (?:\S+ in |\S+, |\S+\.\w+ and )*\S+\.\w+$/.test(name)
  if (isOnlyTask && !namesAPlace && !name.endsWith('…') && isCommand(name, true)) return capitalised(name)
  const { wording, list } = splitFileList(criterion)
  const [, sentence = '', part = ''] = /^(.*?)( \(part \d+ of \d+\))?$/s.exec(wording) ?? []
  const title = criterionTitle(sentence) + part
  const [first, ...more] = allFiles(files)
  if (list === null || first === undefined) return title
  return `${title} (${oneLine(baseName(first))}${more.length > 0 ? ` and ${countOf(more.length, 'more file')}` : ''})`
}

/** The criterion, then what its unit is for. */
export function taskGoal(unit: Unit, criterion: string): string {
  const wording = oneLine(splitFileList(criterion).wording)
  const own = `${asCommand(wording)}.`
  const purpose = firstClause(oneLine(unit.goal), TITLE_CHARACTERS)
  if (purpose.toLowerCase().endsWith(` so that ${wording.toLowerCase()}`)) return `${purpose}.`
  if (!isBlank(purpose) && purpose !== wording) return `${own} Its unit’s goal: ${purpose}.`
  return isBlank(unit.name) ? own : `${own} It is part of “${oneLine(unit.name)}”.`
}
