import { expect, test } from 'vitest'
import { makeUnit } from '@/lib/engine/testing/make-plan'
import { taskTitle } from './task-wording'

test('a task is titled by its criterion where its unit is named only for a file', () => {
  const none = { create: [], modify: [], delete: [] }
  expect(taskTitle(makeUnit(1, { name: 'Change run in cli.ts' }), 'The CLI prints each path', none, true)).toBe(
    'Ensure the CLI prints each path',
  )
})
