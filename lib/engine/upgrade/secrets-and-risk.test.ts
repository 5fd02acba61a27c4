import { expect, test } from 'vitest'
import { assess } from '@/lib/engine/plan/assess'
import { whySignOff } from '@/lib/engine/reviews/sign-off'
import { after, afterEdit, makeCitation, makeDesign, makePlan, makeUnit } from '@/lib/engine/testing/make-plan'
import { secretsAndRisk } from './secrets-and-risk'
import { UPGRADE_STEPS } from './steps'
import { upgradePlan } from './upgrade'

const SESSION = { path: 'src/auth/session.ts', intent: 'modify' }
const upgraded = (plan) => upgradePlan({ ...plan, formatVersion: UPGRADE_STEPS.indexOf(secretsAndRisk) + 1 })
const quick = (phase) => ({
  ...makePlan(phase, { design: makeDesign([makeUnit(1, { files: [SESSION] })]) }),
  pace: 'speed',
})

test('an agreed plan keeps its risk and pace, and needs no new sign-off, until it gains another such file', () => {
  const plan = upgraded(quick('complete'))
  expect(assess(plan).risk.level).toBe('LOW')
  expect(whySignOff(plan, { signOff: 'HIGH' })).toBeNull()
  expect(after(plan, { type: 'createTasks' }).pace).toBe('speed')

  const widened = afterEdit(plan, 'unit.u1.files', [SESSION, { path: 'src/auth/password.ts', intent: 'create' }])
  expect(widened.pace).toBe('full')
  expect(whySignOff(widened, { signOff: 'HIGH' })).toContain('the risk is high')
})

test('a plan that is still being designed takes the risk of its files', () => {
  expect(assess(upgraded(quick('develop'))).risk.level).toBe('HIGH')
})

test('stored quotations lose their secrets, and what people typed stays', () => {
  const line = "const apiKey = 'hunter22hunter22'"
  const plan = makePlan('complete')
  const drift = { state: 'changed', commit: 'd', now: makeCitation('src/a.ts', [line]) }
  plan.citations = [{ ...makeCitation('.env', ['HOST=hunter22']), id: 'c', unitId: 'u1', drift }]
  plan.research.patterns[0] = { id: 'a', summary: line, citation: makeCitation('src/a.ts', ['a', line]) }
  plan.scope.requirements = [{ path: 'docs/passwords.txt', title: 'Logins', excerpt: 'root hunter22' }]
  plan.scope.additionalContext = 'Test with password: example123'

  const now = upgraded(plan)
  expect(JSON.stringify(now)).not.toContain('hunter22')
  expect(now.research.patterns[0].citation.lines).toEqual(['a', "const apiKey = '[secret]'"])
  expect(now.research.patterns[1]).toEqual(plan.research.patterns[1])
  expect(now.scope.additionalContext).toBe(plan.scope.additionalContext)
})
