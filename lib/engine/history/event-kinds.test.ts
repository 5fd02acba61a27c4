import { expect, test } from 'vitest'
import { kindOf, membersOfKind } from './event-kinds'

test.each([
  ['tasks.created', 'Tasks'],
  ['task.assigned', 'Tasks'],
  ['plan.published', 'Publishing'],
  ['repository-edit.found', 'Publishing'],
  ['repository.connected', 'Repositories'],
  ['some-new.thing', 'Some new'],
])('%s is offered under %s, whose filter takes it in', (type, label) => {
  const kind = kindOf(type)
  expect(kind.label).toBe(label)
  expect(membersOfKind(kind.value).some((name) => name === type || type.startsWith(`${name}.`))).toBe(true)
})
