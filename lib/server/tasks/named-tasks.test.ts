import { expect, test } from 'vitest'
import { namedTasks } from './named-tasks'

const KEY = '2027-01-04-001'
const TASKS = ['T01', 'T02a', 'T02b', 'T10', 'T100', '1', '1.1'].map((label) => ({ label }))

test.each([
  [`Keep exports (${KEY}-T01)`, ['T01']],
  [`Keep exports\n\nCloses ${KEY}-t02B and ${KEY}-T01.`, ['T02b', 'T01']],
  [`Merge pull request #4 from team/${KEY}-T10-keep-exports`, ['T10']],
  [`${KEY}-T100`, ['T100']],
  [`${KEY}-T02, written before the split`, ['T02a']],
  [`${KEY}-1.1 and ${KEY}-1.`, ['1.1', '1']],
  [`${KEY}-T011 ${KEY}-1.2 ${KEY} T01 2027-01-04-002-T01`, []],
])('“%s” names %j', (message, labels) => {
  expect(namedTasks(message, KEY, TASKS).map(({ label }) => label)).toEqual(labels)
})
