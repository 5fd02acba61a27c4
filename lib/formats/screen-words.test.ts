import { expect, test } from 'vitest'
import { makePlan } from '@/lib/engine/testing/make-plan'
import { artifactMarkdown } from './artifact-markdown'
import { inScreenWords } from './screen-words'

function shownWith(risks) {
  const plan = makePlan('deliver')
  return inScreenWords(artifactMarkdown({ ...plan, delivery: { ...plan.delivery, risks } }, 'delivery'))
}

test('a reviewer reads the names that the screens use', () => {
  const shown = shownWith([])
  expect(shown).toContain('## Implementation units\n\n### Groundwork\n')
  expect(shown).toContain('## Risks and mitigation\n\nNone.\n')
  expect(shown).toContain('This plan has not passed the Final check')
  expect(shown).not.toMatch(/Phase|Justification|gate|→/)
})

test('a table that has risks stays whole', () => {
  const risk = { id: 'r', risk: 'The disk fills', impact: 'HIGH', mitigation: 'Prune', unitIds: [] }
  expect(shownWith([risk])).toMatch(/\| Risk \|.*\n.*\n\| The disk fills \|/)
})
