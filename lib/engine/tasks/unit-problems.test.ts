import fc from 'fast-check'
import { expect, test } from 'vitest'
import { makeUnit } from '@/lib/engine/testing/make-plan'
import { arbitraryUnits, criteria, files, SEEDED } from './testing/arbitrary-units'
import { oversizedCriteria, unitProblems } from './unit-problems'

const codes = (...units) => unitProblems(units).map(({ code }) => code)

test('a plan needs a unit, and each unit a criterion that is not blank', () => {
  expect(codes()).toEqual(['no-units'])
  expect(unitProblems([makeUnit(3, { criteria: criteria(' ', '\u200b') })])).toEqual([
    { code: 'no-criterion', message: expect.stringContaining('U3 has no acceptance criterion'), unitIds: ['u3'] },
  ])
})

test('a cycle is shown as its path, without the units that only wait for it', () => {
  const depends = { 1: 'u3', 2: 'u10', 3: 'u2', 10: 'u3' }
  const units = Object.entries(depends).map(([number, id]) => makeUnit(Number(number), { dependsOn: [id] }))
  expect(unitProblems(units)).toEqual([
    {
      code: 'cycle',
      message: expect.stringContaining(': U2 → U10 → U3 → U2. Remove one'),
      unitIds: ['u2', 'u10', 'u3'],
    },
  ])
})

test('separate cycles are each named', () => {
  expect(codes(...[2, 1, 4, 3].map((other, index) => makeUnit(index + 1, { dependsOn: [`u${other}`] })))).toEqual([
    'cycle',
    'cycle',
  ])
})

test('a dependency on itself or on an unknown unit is its own error', () => {
  expect(codes(makeUnit(1, { dependsOn: ['u1', 'gone'] }))).toEqual(['self-dependency', 'unknown-dependency'])
})

test.each(['../x.ts', '/etc/x', 'a/../../x', 'C:\\x.ts', '~/x', 'https://example.test/x', '.git/config'])(
  '%s is outside the repository',
  (path) => {
    expect(codes(makeUnit(1, { files: files(`test ${path}`) }))).toEqual(['outside-path'])
  },
)

test('1,000 tasks are allowed and one more is not', () => {
  const unit = (count) => makeUnit(1, { criteria: criteria(...Array(count).fill('Works')) })
  expect(codes(unit(1_000))).toEqual([])
  expect(codes(unit(1_001))).toEqual(['too-many-tasks'])
})

test('acyclic units have no problem, and any cycle among them is named by real dependencies', () => {
  fc.assert(
    fc.property(
      arbitraryUnits().filter((units) => units.length > 1),
      fc.nat(),
      (acyclic, pick) => {
        expect(unitProblems(acyclic)).toEqual([])
        const size = 2 + (pick % (acyclic.length - 1))
        const units = acyclic.map((unit, at) =>
          at < size ? { ...unit, dependsOn: [...unit.dependsOn, acyclic[(at + 1) % size].id] } : unit,
        )
        const problems = unitProblems(units)
        expect(problems.length).toBeGreaterThan(0)
        for (const { unitIds, message } of problems) {
          const path = [...unitIds, unitIds[0]]
          expect(message).toContain(path.join(' → ').toUpperCase())
          unitIds.forEach((id, at) => expect(units.find((unit) => unit.id === id).dependsOn).toContain(path[at + 1]))
        }
      },
    ),
    SEEDED,
  )
})

test('a criterion is oversized from six files on, unless it names fewer', () => {
  const five = files('a.ts', 'b.ts', 'c.ts', 'd.ts', 'e.ts', 'test a.test.ts', '')
  expect(oversizedCriteria([makeUnit(1, { files: five })])).toEqual([])
  const unit = makeUnit(1, { files: [...five, ...files('delete f.ts')], criteria: criteria('All of it', 'Only a.ts') })
  expect(oversizedCriteria([unit])).toMatchObject([{ criterionId: 'k0', cause: 'files' }])
})

test.each([
  ['Rows are moved (over a day)', true],
  ['Rows are moved [effort: 3d]', true],
  ['Rows are moved (2 days of work)', true],
  ['Rows are moved (effort: 1 day)', false],
  ['A link expires (2 days)', false],
  ['A session lasts over a day', false],
])('“%s” is marked as over a day: %s', (text, isMarked) => {
  expect(oversizedCriteria([makeUnit(1, { criteria: criteria(text) })]).length > 0).toBe(isMarked)
})
