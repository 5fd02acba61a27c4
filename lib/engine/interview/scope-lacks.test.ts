import { expect, test } from 'vitest'
import { afterEdit, makePlan } from '@/lib/engine/testing/make-plan'
import { lackingTopics } from './scope-lacks'

const lackingWith = (behaviour) => lackingTopics(afterEdit(makePlan('discover'), 'scope.intendedBehavior', behaviour))

test.each(['It feels better.', 'Login works.', 'The problem with clock skew no longer occurs.'])(
  'the behaviour “%s” is unobservable, and is asked for',
  (behaviour) => expect(lackingWith(behaviour)).toEqual(['behavior']),
)

test('a behaviour that names its case is taken as it is', () => {
  expect(lackingWith('Pagination works when the list is empty.')).toEqual([])
})
