import { expect, test } from 'vitest'
import { matchCommands } from './palette'

const run = () => undefined
const commands = [
  { id: 'audit', label: 'Audit log', run },
  { id: 'members', label: 'Members', hint: 'Settings', run },
  { id: 'skip', label: 'Skip this gate', always: true as const, run },
]

test.each([
  ['', ['audit', 'members', 'skip']],
  [' LOG aud', ['audit', 'skip']],
  ['settings mem', ['members', 'skip']],
  ['adt', ['skip']],
])('typing %j offers %j', (typed, ids) => {
  expect(matchCommands(commands, typed).map(({ id }) => id)).toEqual(ids)
})
