import { expect, test } from 'vitest'
import { briefOf } from '@/lib/drafting/request/brief'
import type { Group } from './group-files'
import { wordUnit } from './word-unit'

function worded(request: string, criterion: string, isMain: boolean) {
  const group = {
    files: [{ path: 'inbox.tsx', intent: 'modify', role: 'core' }],
    criteria: [criterion],
    needs: [],
  } as Group
  return wordUnit(group, [group], isMain ? group : undefined, briefOf({ request, scope: null }))
}

test.each([
  ['A task has no size.', 'Let members estimate tasks in points'],
  ['The inbox keeps showing a mention that I cannot answer today.', 'Let me snooze an item until tomorrow'],
  ['The inbox is slow.', 'Shard the inbox by month'],
])('after “%s” the unit is named for what is wanted', (complaint, ask) => {
  expect(worded(`${complaint} ${ask}.`, 'It works', true).name).toBe(ask)
})

test('a unit that does a part is named for its criterion, not its file', () => {
  expect(worded('Add labels', 'The inbox filters by label', false).name).toBe('Ensure the inbox filters by label')
})

test.each([
  ['Deleting a label removes it from plans', 'deleting a label -> it removes it from plans'],
  ['A label survives a reload', 'a reload -> a label survives a reload'],
  ['An archived label is grey', 'with an archived label -> an archived label is grey'],
])('the input of a scenario comes from “%s”', (criterion, scenario) => {
  expect(worded('Add labels', criterion, true).scenarios).toEqual([expect.stringContaining(scenario)])
})
