import fc from 'fast-check'
import { expect, test } from 'vitest'
import { whyCannotDecide } from '@/lib/engine/gates/approval'
import { justificationItems } from './items-of'
import { peopleAsked } from './inbox-item'

test('a justification is put to exactly those who may decide on it', () => {
  const ids = ['a', 'b', 'c', 'd']
  const person = fc.constantFrom(...ids).map((id) => ({ id, name: id }))
  const rules = fc.record({ approverIds: fc.subarray(ids), allowSelfApproval: fc.boolean() })
  fc.assert(
    fc.property(person, person, rules, (author, createdBy, given) => {
      const justification = { id: 'j', gate: 'deliver', status: 'pending', author }
      const plan = { createdBy, justifications: [justification] }
      const allowed = ids.filter((id) => whyCannotDecide(plan, justification, id, given) === null)
      expect(peopleAsked(justificationItems(plan)[0].on, given)).toEqual(allowed)
    }),
    { seed: 1, numRuns: 500 },
  )
})
