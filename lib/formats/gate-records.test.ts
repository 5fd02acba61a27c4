import { expect, test } from 'vitest'
import { after, afterEdit, makePlan } from '@/lib/engine/testing/make-plan'
import { artifactMarkdown } from './artifact-markdown'

test('the plan’s file says when its last gate is due, and when its tasks are out of date', () => {
  const sliced = after(makePlan(), { type: 'createTasks' })
  expect(artifactMarkdown(sliced, 'delivery')).not.toMatch(/has not passed|older than/)
  const edited = afterEdit(sliced, 'unit.u1.criteria', [{ id: 'new', text: 'An export can be cancelled' }])
  expect(artifactMarkdown(edited, 'delivery')).toMatch(/has not passed the gate[^]*criteria have no task yet/)
})
