import { expect, test } from 'vitest'
import { assessRisk } from './risk'
import { area, research } from './testing/artifacts'

test.each([
  ['no confirmed area is LOW', [], 'LOW'],
  ['one area that is neither security nor payments is MEDIUM', ['migrations'], 'MEDIUM'],
  ['security alone is HIGH', ['security'], 'HIGH'],
  ['payments alone is HIGH', ['payments'], 'HIGH'],
  ['two or more areas are HIGH', ['api-design', 'infrastructure'], 'HIGH'],
  ['security and payments together are CRITICAL', ['security', 'payments', 'migrations'], 'CRITICAL'],
])('%s', (_, areas, level) => {
  expect(assessRisk(research({ riskAreas: areas.map((id) => area(id)) }))).toMatchObject({
    level,
    judged: level,
    areas,
  })
})

test('an area that words only nominated does not count', () => {
  expect(assessRisk(research({ riskAreas: [area('security', { confirmedByEvidence: false })] })).level).toBe('LOW')
})

test('a member’s word sets the level but not the judged one', () => {
  const word = (confirmed) => ({ confirmed, reason: 'Checked', by: 'Owner' })
  const dismissed = research({ riskAreas: [area('security', { judgement: word(false) })] })
  const confirmed = research({ riskAreas: [area('payments', { confirmedByEvidence: false, judgement: word(true) })] })
  expect(assessRisk(dismissed)).toMatchObject({ level: 'LOW', judged: 'HIGH', areas: [] })
  expect(assessRisk(confirmed)).toMatchObject({ level: 'HIGH', judged: 'LOW', areas: ['payments'] })
})

test('a member can raise the level, and cannot lower it that way', () => {
  const raisedTo = (level) =>
    assessRisk(research({ riskAreas: [area('security')], raisedRisk: { level, reason: 'Audit due', by: 'Owner' } }))
  expect(raisedTo('CRITICAL')).toMatchObject({
    level: 'CRITICAL',
    judged: 'HIGH',
    reason: 'Raised from high: Audit due',
  })
  expect(raisedTo('MEDIUM').level).toBe('HIGH')
})

test('a missing risk is shown as medium', () => {
  expect(assessRisk(null).level).toBe('MEDIUM')
})
