import { expect, test } from 'vitest'
import { makePlan } from '@/lib/engine/testing/make-plan'
import { percentile, tally } from './tally'

const plan = makePlan('develop')
const change = { topic: 'plan', change: { from: 1, to: 2, patch: [] } }
const showing = (approach, at) => ({ plan: { ...plan, design: { ...plan.design, approach } }, at })
const viewer = (changes = {}) => ({
  address: { planId: plan.id },
  shown: [showing('Before', 0), showing('Typed', 30)],
  heard: [change],
  plan,
  ...changes,
})

function countsFor({ other = {}, edits = ['Typed'] }) {
  const by = viewer()
  const write = { planId: plan.id, text: 'Typed', sentAt: 10, answeredAt: 25, by }
  return tally([write], [by, viewer(other)], { edits, plans: new Map([[plan.id, plan]]) })
}

test('each fault shows in its own count', () => {
  const clean = { lost: 0, duplicated: 0, diverged: 0, visibleMs: [20] }
  expect(countsFor({})).toEqual(clean)
  expect(countsFor({ edits: [] })).toEqual({ ...clean, lost: 1 })
  expect(countsFor({ other: { shown: [showing('Before', 0), showing('A later edit', 30)] } })).toEqual({
    ...clean,
    lost: 1,
    visibleMs: [],
  })
  expect(countsFor({ edits: ['Typed', 'Typed'] })).toEqual({ ...clean, duplicated: 1 })
  expect(countsFor({ other: { heard: [change, change] } })).toEqual({ ...clean, duplicated: 1 })
  expect(countsFor({ other: { plan: { ...plan, title: 'Another' } } })).toEqual({ ...clean, diverged: 1 })
})

test('a percentile is the value at its rank', () => {
  const values = Array.from({ length: 100 }, (_, index) => 100 - index)
  expect([percentile(values, 0.5), percentile(values, 0.95)]).toEqual([50, 95])
})
