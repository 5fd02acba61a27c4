import { expect, test } from 'vitest'
import { ARTIFACT_KINDS } from '@/lib/engine/history/content'
import { makePlan } from '@/lib/engine/testing/make-plan'
import { lintArtifact, runToLint } from './lint-artifact'
import { assumptionsIn, vagueWordsIn } from './lint-wording'

const claimsOf = (plan, changes = {}) => ({
  warnings: [],
  claims: plan.design.units.flatMap(({ id, files }) =>
    files.map((file) => ({ ...file, unitId: id, status: 'holds', ...changes })),
  ),
})
function linted(kind, arrange) {
  const plan = makePlan()
  arrange(plan)
  return lintArtifact(plan, kind, claimsOf(plan))
}
const security = { area: 'security', confirmedByEvidence: true, evidence: '', topic: 'login', judgement: null }
const row = (changes) => ({
  id: 'r',
  risk: 'A file is cut short',
  impact: 'HIGH',
  mitigation: 'Rename it into place.',
  unitIds: ['u1'],
  ...changes,
})

test.each(ARTIFACT_KINDS)('a sound %s has no finding', (kind) => {
  expect(linted(kind, (plan) => (plan.delivery.risks = [row({})]))).toEqual([])
})

test.each([
  ['The list loads quickly', 'quickly'],
  ['Export works correctly.', 'works correctly'],
  ['Errors are handled gracefully', 'gracefully'],
  ['It reads CSV, JSON, etc. in 2 s', 'etc'],
  ['The list loads quickly: within 200 ms', null],
  ['Search is faster than the full scan', null],
  ['A fast-forward merge is accepted', null],
  ['A bad setting fails fast', null],
  ['The button reads "Easy mode"', null],
  ['Users sign in through better-auth', null],
  ['The file /etc/hosts is left alone', null],
  ['No export is lost in a restart', null],
])('in “%s” the vague words are %s', (criterion, words) => {
  expect(vagueWordsIn(criterion)).toBe(words)
})

test.each([
  ['It is small. We assume one worker.', ['We assume one worker.']],
  ['- Assumption: the disk is local', ['- Assumption: the disk is local']],
  ['Retention is TBD', ['Retention is TBD']],
  ['One file should be enough.', ['One file should be enough.']],
  ['The parser assumes UTF-8.', []],
  ['It finds the root without assuming a layout.', []],
  ['It asks git rather than assuming a remote.', []],
  ['Show the TODO list.', []],
  ['Assumptions: none', []],
  ['```\n// TODO: probably\n```', []],
])('in “%s” the assumptions are %j', (text, found) => {
  expect(assumptionsIn(text)).toEqual(found)
})

test('a vague criterion leads to its own row', () => {
  expect(
    linted('design', (plan) => plan.design.units[1].criteria.push({ id: 'x', text: 'It is robust' })),
  ).toMatchObject([{ kind: 'vague', place: { artifact: 'design', within: { unit: 'U2' }, control: 'criterion 2' } }])
})

test('an assumption is reported only in the lint of its own artifact', () => {
  const guess = (plan) => (plan.scope.additionalContext = 'Presumably nobody minds.')
  expect(linted('scope', guess)).toMatchObject([
    { kind: 'assumption', place: { within: { section: 'Additional context' } } },
  ])
  expect(linted('design', guess)).toEqual([])
})

test.each([
  ['An email tells the owner of a failure', 1],
  ['Exports are kept when the server restarts', 1],
  ['step 2 of an export is kept after a restart.', 0],
  ['再起動してもエクスポートが残る', 1],
])('the success criterion “%s” is uncovered %i times', (text, count) => {
  const findings = linted('design', (plan) => plan.scope.successCriteria.push({ id: 's2', text }))
  expect(findings.map(({ kind, place }) => [kind, place.control])).toEqual(
    Array(count).fill(['uncovered', 'criterion 2']),
  )
})

test.each([
  ['has no mitigation', { mitigation: ' ' }, 1],
  ['is grave, and its unit is gone', { unitIds: ['u9'] }, 1],
  ['is slight, with a mitigation and no unit', { impact: 'LOW', unitIds: [] }, 0],
  ['is still empty', { risk: '', mitigation: '' }, 0],
])('a risk that %s', (_, changes, count) => {
  expect(linted('delivery', (plan) => (plan.delivery.risks = [row(changes)])).map(({ kind }) => kind)).toEqual(
    Array(count).fill('risk'),
  )
})

test('a confirmed risk area needs a row, in any words that name it or its topic', () => {
  const withRows = (risks) =>
    linted('delivery', (plan) => Object.assign(plan.delivery, { risks }) && plan.research.riskAreas.push(security))
  expect(withRows([])).toMatchObject([{ kind: 'risk', quote: 'Security' }])
  expect(withRows([row({ risk: 'Logins could be forged' })])).toEqual([])
})

test('a risk area with few patterns needs external findings', () => {
  const withFindings = (externalFindings) =>
    linted('research', (plan) =>
      Object.assign(plan.research, { riskAreas: [security], patterns: [], externalFindings }),
    )
  expect(withFindings('')).toMatchObject([{ kind: 'risk' }])
  expect(withFindings('Rotate the session id.')).toEqual([])
})

test('a refuted path is reported with its reason, until it is corrected', () => {
  const plan = makePlan()
  const checked = claimsOf(plan, { status: 'refuted', reason: 'No such file.' })
  plan.design.units[1].files = []
  expect(lintArtifact(plan, 'design', checked)).toMatchObject([
    { kind: 'path', advice: 'No such file.', place: { control: 'Path of file 1' } },
  ])
})

test('paths that no run has looked for are unverified, once for each unit', () => {
  const plan = makePlan('develop')
  plan.design.units[0].files.push({ path: 'src/b.ts', intent: 'create' }, { path: 'src/b.test.ts', intent: 'test' })
  expect(runToLint(plan, 'design')).toBeNull()
  expect(lintArtifact(plan, 'design', null).map(({ quote }) => quote)).toEqual([
    'src/export/step1.ts and src/b.ts',
    'src/export/step2.ts',
  ])
})

test('test scenarios are optional in stage 3 only', () => {
  const kindsAt = (stage) =>
    linted('design', (plan) => Object.assign(plan.design.units[0], { stage, scenarios: [' '] })).map(({ kind }) => kind)
  expect([1, 2, 3].map(kindsAt)).toEqual([['scenario'], ['scenario'], []])
})
