import fc from 'fast-check'
import { expect, test } from 'vitest'
import { sameJson } from '@/lib/engine/same-json'
import { afterEdit, makePlan } from '@/lib/engine/testing/make-plan'
import { applyPatch, patchBetween, patchSchema } from './patch'

const sent = (value) => JSON.parse(JSON.stringify(value))

/** Few keys and values, so that two of them have much in common. */
const { json } = fc.letrec((tie) => ({
  json: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom(null, 0, '', 'text', false),
    fc.array(tie('json'), { maxLength: 3 }),
    fc.dictionary(fc.constantFrom('a', '0', 'length', 'constructor', '__proto__'), tie('json'), { maxKeys: 3 }),
  ),
}))

test('a patch that went over the wire turns any value into any other, and leaves the first alone', () => {
  fc.assert(
    fc.property(json.map(sent), json.map(sent), (before, after) => {
      const untouched = JSON.stringify(before)
      const patched = applyPatch(before, patchSchema.parse(sent(patchBetween(before, after))))
      expect(sameJson(patched, after)).toBe(true)
      expect(JSON.stringify(before)).toBe(untouched)
    }),
    { seed: 1, numRuns: 2_000 },
  )
})

test('an edit’s patch holds what changed and no more', () => {
  const before = makePlan('develop')
  const patch = patchBetween(before, afterEdit(before, 'unit.u2.goal', 'Retried'))
  expect(patch).toContainEqual({ path: ['design', 'units', '1', 'goal'], value: 'Retried' })
  expect(JSON.stringify(patch).length).toBeLessThan(400)
})
