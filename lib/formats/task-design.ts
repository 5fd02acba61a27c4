import { unitLabel, type Design, type Unit } from '@/lib/engine/artifacts/design'
import { namesOf } from '@/lib/engine/coherence/mentions'
import { writtenText } from '@/lib/engine/generated/generate'
import { isBlank } from '@/lib/engine/limits'
import type { Plan } from '@/lib/engine/plan/plan'
import { liveTasks, type Task } from '@/lib/engine/tasks/task'
import type { TaskBrief } from '@/lib/engine/tasks/task-brief'
import { changedFilesOf } from '@/lib/engine/tasks/unit-rows'
import { countOf, listOf, shortened } from '@/lib/text/wording'
import { excerptOf, piecesOf, type Piece } from './design-excerpt'
import { escapedCode, inline } from './markdown/escape'
import { bullets, paragraphs } from './markdown/write'

const MOST_UNITS = 5

const prepared = new WeakMap<Design, { of: unknown[]; pieces: Piece[][] }>()

/** Parsing is slow, and a publish writes up to a thousand tasks of one design. */
function designPieces(plan: Plan, design: Design): Piece[][] {
  const of = [design.approach, design.technicalDesign, plan.tasks]
  const known = prepared.get(design)
  if (known?.of.every((each, at) => each === of[at])) return known.pieces
  const pieces = [
    piecesOf(writtenText(plan, 'design.approach')),
    piecesOf(writtenText(plan, 'design.technicalDesign'), plan.origin ? liveTasks(plan.tasks) : []),
  ]
  prepared.set(design, { of, pieces })
  return pieces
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
  const reader = {
    taskId: task.id,
    goal: task.goal,
    after: brief.dependencies.map(({ id }) => id),
    names: [...namesOf(brief.unit ? [brief.unit] : [])],
  }
  const summary = excerptOf(approach, { ...reader, known: '' })
  return paragraphs(
    // An imported plan's overview stands in for its approach.
    part(plan.design?.approach === plan.delivery?.overview ? 'Overview' : 'Approach', summary),
    part('High-level design', excerptOf(technical, { ...reader, known: summary })),
    part('This task’s place', bullets(pointersOf(task, brief))),
  )
}
