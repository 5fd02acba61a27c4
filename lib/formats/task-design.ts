import type { RootContent } from 'mdast'
import { unitLabel, type Design, type Unit } from '@/lib/engine/artifacts/design'
import { mentions, namesOf } from '@/lib/engine/coherence/mentions'
import { writtenText } from '@/lib/engine/generated/generate'
import { isBlank } from '@/lib/engine/limits'
import type { Plan } from '@/lib/engine/plan/plan'
import type { Task } from '@/lib/engine/tasks/task'
import type { TaskBrief } from '@/lib/engine/tasks/task-brief'
import { changedFilesOf } from '@/lib/engine/tasks/unit-rows'
import { countOf, listOf, shortened } from '@/lib/text/wording'
import { escapedCode, inline } from './markdown/escape'
import { firstLine, lastLine, parseMarkdown } from './markdown/parse'
import { writeProse } from './markdown/prose'
import { bullets, paragraphs } from './markdown/write'

/** Of each text. Every task has a copy, and an agent reads its brief in one answer. */
const MOST_CHARACTERS = 3_000
const MOST_UNITS = 5
const RULE = /\b(?:never|always|must|only|avoid|do not|don[’']t|should not|instead of)\b/i

/** A text as it can stand in a section: whole if it is short, and else block by block and item by item. */
function piecesOf(text: string): string[] {
  if (text.length <= MOST_CHARACTERS) return text === '' ? [] : [writeProse(text)]
  const { lines, blocks } = parseMarkdown(text.replace(/\r\n?/g, '\n'))
  return blocks
    .flatMap((block): RootContent[] => (block.type === 'list' ? block.children : [block]))
    .map((block) => lines.slice(firstLine(block) - 1, lastLine(block)).join('\n'))
    .map((piece) => writeProse(shortened(piece.replace(/^#{1,3} /, '#### '), MOST_CHARACTERS)))
}

const prepared = new WeakMap<Design, { of: string[]; pieces: string[][] }>()

/** Parsing is slow, and a publish writes up to a thousand tasks of one design. */
function designPieces(plan: Plan, design: Design): string[][] {
  const of = [design.approach, design.technicalDesign]
  const known = prepared.get(design)
  if (known?.of.every((text, at) => text === of[at])) return known.pieces
  const pieces = (['design.approach', 'design.technicalDesign'] as const).map((field) =>
    piecesOf(writtenText(plan, field)),
  )
  prepared.set(design, { of, pieces })
  return pieces
}

/** Of a long text, first its rules and what names the task's unit or files, then its code, then the rest. */
function excerptFor(pieces: string[], unit: Unit | undefined): string {
  if (pieces.length <= 1) return pieces.join('')
  const names = [...namesOf(unit ? [unit] : [])]
  const rankOf = (piece: string): number =>
    2 * Number(RULE.test(piece)) +
    2 * Number(names.some((name) => mentions(piece, name))) +
    Number(/^```(?!mermaid)/.test(piece))
  const ranked = pieces.map((piece, at) => ({ piece, at, rank: rankOf(piece) })).sort((a, b) => b.rank - a.rank)
  let room = MOST_CHARACTERS
  const kept = new Set<number>()
  for (const { piece, at } of ranked) {
    if (piece.length > room && kept.size > 0) continue
    kept.add(at)
    room -= piece.length
  }
  return paragraphs(
    ...pieces.filter((_, at) => kept.has(at)),
    kept.size < pieces.length && '*This is an excerpt. The plan has the whole text.*',
  )
}

function neighbours(relation: string, units: Unit[]): string[] {
  const lines = units.slice(0, MOST_UNITS).map((unit) => {
    const files = listOf(
      changedFilesOf(unit).map(({ path }) => escapedCode(path)),
      3,
    )
    const what = [unit.name, unit.goal]
      .filter((text) => !isBlank(text))
      .map((text) => inline(shortened(text.trim(), 300)))
    return `${relation} ${unitLabel(unit)}${files && ` (${files})`}: ${[...new Set(what)].join(' — ')}`
  })
  return units.length > MOST_UNITS
    ? [...lines, `${relation} ${countOf(units.length - MOST_UNITS, 'more unit')}.`]
    : lines
}

function pointersOf({ files }: Task, { fileNotes, precedent, buildsOn, reliedOnBy }: TaskBrief): string[] {
  return [
    ...neighbours('It builds on', buildsOn),
    ...neighbours('It is relied on by', reliedOnBy),
    ...fileNotes.flatMap(({ path, definition, model }) => {
      if (files.create.includes(path)) return model ? `Model ${escapedCode(path)} on ${escapedCode(model)}.` : []
      return definition ? `Start at ${escapedCode(definition)} in ${escapedCode(path)}.` : []
    }),
    ...(precedent
      ? [
          `A past change like it is “${inline(precedent.subject)}”: ${escapedCode(`git show ${precedent.commit.slice(0, 12)}`)}`,
        ]
      : []),
  ]
}

/** What the design says of how to do a task. Empty if it says nothing but the task's own files. */
export function taskDesign(plan: Plan, task: Task, brief: TaskBrief): string {
  const [approach = [], technical = []] = plan.design ? designPieces(plan, plan.design) : []
  const part = (heading: string, body: string): string => body && `### ${heading}\n\n${body}`
  return paragraphs(
    part('Approach', excerptFor(approach, brief.unit)),
    part('Interfaces and structure', excerptFor(technical, brief.unit)),
    part('This task’s place', bullets(pointersOf(task, brief))),
  )
}
