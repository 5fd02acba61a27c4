import { expect, test } from 'vitest'
import { contentOf } from '@/lib/engine/history/content'
import { after, makePlan } from '@/lib/engine/testing/make-plan'
import { upgradeContent, upgradePlan } from './upgrade'

const append = (word) => ({ content: ({ design }) => design && (design.approach += word) })
const steps = [append(' two'), { ...append(' three'), plan: (plan) => (plan.request = plan.design.approach) }]

function stored(formatVersion) {
  const plan = { ...makePlan('complete'), formatVersion }
  plan.drafting.design.proposal = {
    commit: 'c',
    draft: { kind: 'design', artifact: { ...plan.design, approach: 'Proposed' } },
  }
  return plan
}

test('a plan takes the steps after its own format, in order, and what was read stays as it was', () => {
  const plan = stored(1)
  const { approach } = plan.design
  expect(upgradePlan(plan, steps)).toMatchObject({
    formatVersion: 3,
    design: { approach: `${approach} two three` },
    request: `${approach} two three`,
    drafting: { design: { proposal: { draft: { artifact: { approach: 'Proposed two three' } } } } },
  })
  expect(plan).toEqual({ ...plan, formatVersion: 1, design: { ...plan.design, approach } })
  expect(upgradePlan(stored(2), steps).design.approach).toBe(`${approach} three`)
  expect(upgradePlan(stored(3), steps).design.approach).toBe(approach)
})

test('a revision takes the same steps', () => {
  const plan = stored(1)
  expect(upgradeContent(contentOf(plan), 1, steps)).toEqual(contentOf(upgradePlan(plan, steps)))
})

test('an upgrade reopens no gate', () => {
  const { gates } = after(upgradePlan(stored(1), steps), { type: 'edit', field: 'plan.title', value: 'A', version: 0 })
  expect(Object.values(gates).map(({ status }) => status)).toEqual(['checked', 'checked', 'checked', 'checked'])
})

test('a plan from a newer release is refused, not misread', () => {
  expect(() => upgradePlan(stored(4), steps)).toThrow('A newer release')
})
