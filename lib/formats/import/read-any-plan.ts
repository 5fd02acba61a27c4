import { shortened } from '@/lib/text/wording'
import { checkFileSize, type ImportedPlan } from '@/lib/engine/import/imported-plan'
import { isBlank } from '@/lib/engine/limits'
import { refuse } from '@/lib/engine/refusal'
import { unwrapPlan } from '@/lib/formats/markdown/unwrap'
import { settleDependencies } from './dependencies'
import { FORMATS } from './formats'
import { PlanFile } from './import-format'
import { checkPathCount, checkTaskCount, type Reading } from './reading'

const LONGEST_TITLE = 1_000
const HTML = /^\s*(?:<!--(?:(?!-->)[^]){0,5000}-->\s*){0,5}<(?:!doctype html|html|head|body|main|article)[\s>]/i

function readByContent(text: string, tag: string | undefined): Reading & { format: string } {
  if (HTML.test(text))
    refuse(
      'invalid',
      'This plan is a web page, and HTML is not read. Have its tool write it as Markdown, and give that file.',
    )
  const file = new PlanFile(text, tag)
  for (const { id, read } of FORMATS) {
    const reading = read(file)
    if (reading) return { format: id, ...reading }
  }
  throw new Error('The last format, the checklist, reads every file.')
}

/** Reads a plan of any known format. `tag` chooses one in a file of several. Throws `Refused` past a limit, or with no task. */
export function readAnyPlan(given: string, tag?: string): ImportedPlan {
  checkFileSize(given.length)
  if (isBlank(given)) refuse('invalid', 'The plan is empty. Give a file with at least one task.')
  const text = given
    .replace(/^\uFEFF+/, '')
    .replace(/\r\r?\n|\r/g, '\n')
    .replaceAll('\u00A0', ' ')
  const reading = readByContent(unwrapPlan(text), tag)
  if (tag !== undefined && !reading.tags) refuse('invalid', 'Only a Task Master file has tags. Leave the tag out.')
  checkTaskCount(reading.tasks.length)
  checkPathCount(reading.tasks.reduce((sum, { files }) => sum + files.length, 0))
  if (reading.tasks.length === 0) {
    const [first] = reading.findings
    const advice = first
      ? `Line ${first.line}: ${first.message}`
      : 'A plan needs numbered steps or checkboxes, or must name a file.'
    refuse('invalid', `No task was found. ${advice}`)
  }
  for (const task of reading.tasks) task.title = shortened(task.title, LONGEST_TITLE)
  const { tasks, findings } = settleDependencies(reading.tasks)
  return { ...reading, tasks, findings: [...reading.findings, ...findings] }
}
