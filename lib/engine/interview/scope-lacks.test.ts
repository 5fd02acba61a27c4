import { expect, test } from 'vitest'
import { afterEdit, makePlan } from '@/lib/engine/testing/make-plan'
import { lackingTopics } from './scope-lacks'

const lackingWith = (behavior) => lackingTopics(afterEdit(makePlan('discover'), 'scope.intendedBehavior', behavior))

test.each(['It feels better.', 'Login works.', 'The problem with clock skew no longer occurs.'])(
  'the behavior “%s” is unobservable, and is asked for',
  (behavior) => expect(lackingWith(behavior)).toEqual(['behavior']),
)

test('a behavior that names its case is taken as it is', () => {
  expect(lackingWith('Pagination works when the list is empty.')).toEqual([])
})
