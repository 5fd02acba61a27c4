import { expect, test } from 'vitest'
import { after, afterEdit, makePlan } from '@/lib/engine/testing/make-plan'
import { lacksOf } from './verify'

test('choosing the tier deep after the Design was drafted asks for a second alternative', () => {
  const plan = makePlan('deliver')
  expect(lacksOf(plan)).toEqual([])
  const deep = afterEdit(plan, 'delivery.tierPreference', 'deep')
  expect(() => after(deep, { type: 'advance', from: 'deliver' })).toThrow('compares two alternatives')
  const withSecond = (name) =>
    afterEdit(deep, 'design.alternatives', [...deep.design.alternatives, { id: 'second', name, tradeOff: '' }])
  expect(lacksOf(withSecond(' '))).toMatchObject([{ kind: 'delivery' }])
  expect(lacksOf(withSecond('Keep them in a file'))).toEqual([])
})
