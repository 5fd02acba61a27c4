import { expect, test } from 'vitest'
import { reviewed } from '@/lib/engine/reviews/testing/reviewed'
import type { TaskStatus } from '@/lib/engine/tasks/task'
import { slicedPlan } from '@/lib/engine/tasks/testing/sliced-plan'
import { after, afterEdit, afterRun, makePlan } from '@/lib/engine/testing/make-plan'
import type { Plan } from './plan'
import { summarize } from './summary'

const waitOf = (plan: Plan) => summarize(plan, {}).waitsFor

function withFirstTask(status: TaskStatus) {
  const plan = slicedPlan()
  return after(plan, { type: 'setTaskStatus', taskId: plan.tasks[0].id, status, reason: 'No key yet.' })
}

test('a blocked task holds its plan up until the plan ends, and one for review is only named', () => {
  const blocked = withFirstTask('blocked')
  expect(waitOf(blocked)).toEqual({ text: '1 task blocked', urgent: true })
  expect(waitOf({ ...blocked, status: 'abandoned' })).toBeNull()
  expect(waitOf(withFirstTask('for-review'))).toEqual({ text: '1 task for review', urgent: false })
})

test('changes that a reviewer asked for hold a plan up until it is edited', () => {
  const returned = reviewed(makePlan('develop'), 'changes')
  expect(waitOf(returned)).toEqual({ text: 'Changes were asked for', urgent: true })
  expect(waitOf(afterEdit(returned, 'unit.u1.goal', 'Another goal.'))?.urgent).toBe(false)
})

test('a design with refuted paths is not called ready', () => {
  const running = after(makePlan('develop'), { type: 'runGate', gate: 'develop' })
  expect(waitOf(afterRun(running, { confidence: 'LOW', refutedClaims: 2 }))?.text).toBe('2 paths to correct')
})

test('ticks and commits are counted apart', () => {
  const plan = withFirstTask('completed')
  const commit = { id: 'a', subject: '', author: '', at: '', branch: 'work', outside: [], outsideCount: 0 }
  const links = [{ taskId: plan.tasks[1].id, state: 'named' as const }]
  expect(summarize(plan, {}).tasks).toMatchObject({ done: 1, backed: 0 })
  expect(summarize({ ...plan, commits: [{ ...commit, links }] }, {}).tasks).toMatchObject({ done: 1, backed: 1 })
})
