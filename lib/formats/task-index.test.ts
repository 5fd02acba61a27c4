import { expect, test } from 'vitest'
import { ALWAYS, awaitingSignOff, signedOff } from '@/lib/engine/reviews/testing/reviewed'
import { after, afterEdit, makePlan } from '@/lib/engine/testing/make-plan'
import { holdOfIndex, readTicks, updateTaskIndex } from './task-index'

const plan = after(makePlan(), { type: 'createTasks' })
const HEADING = '## 2027-01-04-001 — Keep queued exports across a restart'
const line = (step, mark = ' ') =>
  `- [${mark}] T0${step} — Export step ${step} (\`U${step}\`, AC: Step ${step} of an export is kept after a restart) — \`docs/tasks/2027-01-04-001/T0${step}-export-step-${step}.md\``

test('a new index has a heading and a line a task, ticked when completed', () => {
  const ticked = after(plan, { type: 'setTaskStatus', taskId: plan.tasks[0].id, status: 'completed' })
  expect(updateTaskIndex('', ticked)).toEqual({ content: `${HEADING}\n\n${line(1, 'x')}\n${line(2)}\n`, warning: null })
})

test('an update writes the plan’s ticks, keeps notes, other sections and line endings, and can be repeated', () => {
  const rest = '\n## Report — 2027-01-04-001-review\n\n- [ ] T02 — not a task of this list\n'
  const crlf = (text) => text.replaceAll('\n', '\r\n')
  const { content } = updateTaskIndex(crlf(`## 2027-01-04-001 — Old\n\n* [X] T01 — Old\n  - a note\n${rest}`), plan)
  expect(content).toBe(crlf(`${HEADING}\n\n${line(1)}\n  - a note\n${line(2)}\n${rest}`))
  expect(updateTaskIndex(content, plan).content).toBe(content)
})

test('a due sign-off is said once above the tasks, for as long as it is due', () => {
  const signed = after(signedOff(awaitingSignOff()), { type: 'createTasks' }, ALWAYS)
  const hold = holdOfIndex(afterEdit(signed, 'design.rolloutNotes', 'At once.', ALWAYS))
  const free = updateTaskIndex('', plan, holdOfIndex(signed)).content
  const held = updateTaskIndex(free, plan, hold).content
  expect(held).toBe(
    `${HEADING}\n\n**On hold.** The plan waits for its sign-off, so no task can move.\n\n${line(1)}\n${line(2)}\n`,
  )
  expect([updateTaskIndex('', plan, hold).content, updateTaskIndex(held, plan, hold).content]).toEqual([held, held])
  expect(updateTaskIndex(held, plan).content).toBe(free)
})

test('a split task takes its old line, and a retired one is struck out', () => {
  const split = after(plan, { type: 'splitCriterion', unitId: 'u1', criterionId: 'c1', parts: ['One', 'Two'] })
  split.tasks[2].retired = true
  const { content } = updateTaskIndex(`${HEADING}\n\n${line(1, 'x')}\n${line(2)}\n`, split)
  expect(content.match(/^- .*?T\w+/gm)).toEqual(['- [ ] T01a', '- [ ] T01b', '- ~~T02'])
})

test('a malformed index gets a warning and the section at its end', () => {
  expect(updateTaskIndex('some notes\n', plan)).toEqual({
    content: `some notes\n\n${HEADING}\n\n${line(1)}\n${line(2)}\n`,
    warning: expect.stringContaining('added at its end'),
  })
})

test('ticks are read with any bullet or letter case, an unknown mark is not done, and code holds none', () => {
  const ticks = readTicks('* [X] T01 — a\r\n+ [~] **t02a** — b\r\n- ~~T03~~\r\n\r\n```\r\n- [x] T04\r\n```\r\n')
  expect(Object.fromEntries(ticks)).toEqual({ t01: true, t02a: false })
})
