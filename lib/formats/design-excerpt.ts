import type { RootContent } from 'mdast'
import { mentions } from '@/lib/engine/coherence/mentions'
import type { Task } from '@/lib/engine/tasks/task'
import { shortened } from '@/lib/text/wording'
import { firstLine, lastLine, parseMarkdown } from './markdown/parse'
import { writeProse } from './markdown/prose'
import { paragraphs } from './markdown/write'

/** Of each text. Every task has a copy, and an agent reads its brief in one answer. */
const MOST_CHARACTERS = 3_000
const RULE = /\b(?:never|always|must|only|avoid|do not|don[’']t|should not|instead of)\b/i

/** A block or a list item of a design's text. */
export interface Piece {
  text: string
  /** The heading that it stands under. */
  heading: string | null
  isCode: boolean
  /** Where the text is the one that the tasks were read from: the task whose step it is part of. */
  taskId?: string
}

function letters(text: string): string {
  return text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '')
}

/** Finds the task whose title a heading or an item opens with, after its number or its box. */
function stepFinder(tasks: Task[]): (line: string) => string | undefined {
  const titles = tasks
    .map(({ id, title }) => ({ id, title: letters(title) }))
    .sort((a, b) => b.title.length - a.title.length)
  return (line) => {
    const words = letters(line)
    return titles.find(({ title }) => title !== '' && words.slice(0, title.length + 10).includes(title))?.id
  }
}

/** A text as it can stand in a section: whole if it is short, and else piece by piece. `steps` were read from it. */
export function piecesOf(text: string, steps: Task[] = []): Piece[] {
  if (text.length <= MOST_CHARACTERS && steps.length === 0)
    return text === '' ? [] : [{ text: writeProse(text), heading: null, isCode: false }]
  const { lines, blocks } = parseMarkdown(text.replace(/\r\n?/g, '\n'))
  const stepOf = stepFinder(steps)
  const pieces: Piece[] = []
  let above: { depth: number; heading: string; taskId?: string }[] = []
  for (const block of blocks.flatMap((each): RootContent[] => (each.type === 'list' ? each.children : [each]))) {
    const own = lines.slice(firstLine(block) - 1, lastLine(block))
    const [opening = ''] = own
    if (block.type === 'heading') {
      const heading = writeProse(`#### ${shortened(opening.replace(/^\s*#+ /, ''), 200)}`)
      above = [...above.filter(({ depth }) => depth < block.depth), { ...block, heading, taskId: stepOf(opening) }]
    } else if (block.type !== 'thematicBreak') {
      const source = own.join('\n')
      pieces.push({
        text: writeProse(shortened(source, MOST_CHARACTERS)),
        heading: above.at(-1)?.heading ?? null,
        isCode: /^\s*(?:```|~~~)(?!mermaid)\w/m.test(source) || (block.type === 'code' && block.lang !== 'mermaid'),
        taskId:
          (block.type === 'listItem' ? stepOf(opening) : undefined) ?? above.findLast(({ taskId }) => taskId)?.taskId,
      })
    }
  }
  return pieces
}

/** Who reads an excerpt. */
export interface Reader {
  taskId: string
  /** The ids of the tasks that it waits for. */
  after: string[]
  /** What a text might call its unit and files by. */
  names: string[]
  goal: string
  /** What its brief says elsewhere. */
  known: string
}

/**
 * First the rules, then what names the task's unit or files, then code, then the rest. Of the steps, a task's words are
 * its goal already, so it gets only the code of those that it builds on, and any of its own that its goal lacks.
 */
export function excerptOf(all: Piece[], { taskId: own, after, names, goal, known }: Reader): string {
  const said = letters(goal)
  const pieces = all.filter(({ text, taskId, isCode }) => {
    if (taskId === undefined) return text !== known
    return isCode && (taskId === own ? !said.includes(letters(text)) : after.includes(taskId))
  })
  const rankOf = ({ text, taskId, isCode }: Piece): number => {
    if (taskId !== undefined) return taskId === own ? 3.5 : 0.5
    return (isCode ? 1 : 4 * Number(RULE.test(text))) + 2 * Number(names.some((name) => mentions(text, name)))
  }
  let room = MOST_CHARACTERS
  const kept = new Set<Piece>()
  for (const { piece } of pieces.map((each) => ({ piece: each, rank: rankOf(each) })).sort((a, b) => b.rank - a.rank)) {
    if (piece.text.length > room && kept.size > 0) continue
    kept.add(piece)
    room -= piece.text.length
  }
  const shown = pieces.filter((piece) => kept.has(piece))
  return paragraphs(
    ...shown.flatMap(({ heading, text }, at) =>
      heading && heading !== shown[at - 1]?.heading ? [heading, text] : text,
    ),
    kept.size < pieces.length && '*This is an excerpt. The plan’s design has the whole text.*',
  )
}
