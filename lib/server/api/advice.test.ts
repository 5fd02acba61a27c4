import { expect, test } from 'vitest'
import { after, makeDesign, makePlan, makeUnit } from '@/lib/engine/testing/make-plan'
import { adviceOn } from './advice'

test('an agent is told to publish only while the branch lacks a tick', () => {
  const plan = after(makePlan('complete', { design: makeDesign([makeUnit(1)]) }), { type: 'createTasks' })
  const advice = () => adviceOn(plan, {}, '').message
  for (const task of plan.tasks) task.status = 'completed'
  plan.publishing.last = { branch: 'groundplan/1', commit: 'a', at: '', by: 'Ada', warnings: [] }
  expect(advice()).toContain('publish_plan')
  plan.publishing.statusBases = Object.fromEntries(plan.tasks.map(({ id }) => [id, 'completed']))
  expect(advice()).toBe('Every task is finished. Their ticks are on the branch groundplan/1.')
  plan.publishing.failure = 'The push was refused.'
  expect(advice()).toContain('The push was refused.')
})
