import { expect, test } from 'vitest'
import { makeUnit } from '@/lib/engine/testing/make-plan'
import { criterionTitle, taskGoal, taskTitle } from './task-wording'

test('a task is titled by its criterion where its unit is named only for a file', () => {
  const none = { create: [], modify: [], delete: [] }
  expect(taskTitle(makeUnit(1, { name: 'Change run in cli.ts' }), 'The CLI prints each path', none, true)).toBe(
    'Ensure the CLI prints each path',
  )
})

test('a goal does not say its criterion twice', () => {
  const goal = 'Change `cli.ts` so that the CLI prints each path.'
  expect(taskGoal(makeUnit(1, { goal }), 'The CLI prints each path')).toBe(goal)
})

test('a criterion that opens with an action needs no other verb', () => {
  expect(taskGoal(makeUnit(1, { goal: '', name: '' }), 'Share a list: a link appears')).toBe(
    'Share a list: a link appears.',
  )
})

test.each([
  'Translate every screen that is public',
  'Snooze a mention',
  'Embed the chart',
  'Bring all rows back',
  'Fix “Export is slow”',
])('“%s” is an order, whatever its verb', (criterion) => expect(criterionTitle(criterion)).toBe(criterion))

test.each([
  'Deleting a label removes it',
  'Only the owner sees it',
  'Text the user types is kept',
  'Files a member uploads stay private',
  'Usually the list fits',
  'Without a token nothing loads',
])('“%s” is no order', (criterion) => expect(criterionTitle(criterion)).toMatch(/^Ensure:? /))

test.each([
  'A member who opens the sharing dialog of a document that is already public sees the date on which its link expires',
  'The export holds every column that the table shows on screen (e.g. name; owner; date) in the order that the member chose',
  'The cors middleware should accept a list of origins',
])('the title of “%s” has all of its words', (criterion) => {
  expect(criterionTitle(criterion).toLowerCase()).toContain(criterion.toLowerCase())
})
