import fc from 'fast-check'
import { expect, test } from 'vitest'
import { isBlank } from '@/lib/engine/limits'
import { makeUnit } from '@/lib/engine/testing/make-plan'
import { dependenciesIn } from './prerequisites'
import { sliceUnits } from './slice-units'
import { slicingWarnings } from './slicing-warnings'
import { arbitraryUnits, criteria, files, SEEDED } from './testing/arbitrary-units'
import { isInsideRepository } from './unit-rows'

const slice = (units, risks = []) => sliceUnits({ units, risks, testExamples: [] })
const column = (tasks, key) => tasks.map((task) => task[key])

test('several criteria get letters, the unit’s tests in order, and then derived ones', () => {
  const unit = makeUnit(2, {
    files: files('src/jobs.ts', 'test t/jobs.spec.ts', 'test t/retry.spec.ts'),
    criteria: criteria('Jobs are kept', ' ', 'Jobs are retried', 'Old jobs expire'),
  })
  const tasks = slice([unit, makeUnit(3)])
  expect(column(tasks, 'unitLabel')).toEqual(['U2a', 'U2b', 'U2c', 'U3'])
  expect(column(tasks, 'test')).toEqual([
    't/jobs.spec.ts',
    't/retry.spec.ts',
    't/jobs-old-expire.spec.ts',
    'src/export/step3.spec.ts',
  ])
})

test('a task inherits its unit’s files, or those that its criterion names', () => {
  const unit = makeUnit(1, {
    files: files('create src/a.ts', 'src/data.ts', 'delete old.ts'),
    criteria: criteria('It works', 'It is in a.ts.', '`old.ts` is gone'),
  })
  expect(column(slice([unit]), 'files')).toEqual([
    { create: ['src/a.ts'], modify: ['src/data.ts'], delete: ['old.ts'] },
    { create: [], modify: ['src/a.ts'], delete: [] },
    { create: [], modify: [], delete: ['old.ts'] },
  ])
})

test('a criterion can name a file by its folder and name', () => {
  const unit = makeUnit(1, {
    files: files('src/auth/index.ts', 'src/cart/index.ts', 'package.json'),
    criteria: criteria('`auth/index.ts` uses the client in `package.json`'),
  })
  expect(slice([unit])[0].files.modify).toEqual(['src/auth/index.ts', 'package.json'])
})

test('tasks go in rounds, by unit number and letter, and wait for every task of a unit', () => {
  const units = [makeUnit(10), makeUnit(1, { dependsOn: ['u2'] }), makeUnit(2, { criteria: criteria('One', 'Two') })]
  const tasks = slice(units)
  expect(tasks.map(({ label, unitLabel }) => `${label} ${unitLabel}`)).toEqual([
    'T01 U2a',
    'T02 U2b',
    'T03 U10',
    'T04 U1',
  ])
  expect(dependenciesIn({ design: { units }, tasks })(tasks[3])).toEqual([tasks[0].id, tasks[1].id])
})

test('priority follows the stage, and stage 3 is raised where it mitigates a grave risk', () => {
  const units = [1, 2, 3, 3, 3].map((stage, index) => makeUnit(index + 1, { stage }))
  const risks = [
    { impact: 'MEDIUM', unitIds: ['u3'] },
    { impact: 'HIGH', unitIds: ['u1', 'u4'] },
    { impact: 'CRITICAL', unitIds: ['u5'] },
  ]
  expect(column(slice(units, risks), 'priority')).toEqual(['P0', 'P1', 'P2', 'P1', 'P1'])
})

test.each([
  ['Store export jobs', 'A job is kept', 'Store export jobs'],
  [
    'Core seams',
    'A queued export is still queued after a restart.',
    'Ensure a queued export is still queued after a restart',
  ],
  ['Saves', 'Load picks the newest file', 'Ensure: Load picks the newest file'],
  ['Saves', 'load the newest file', 'Load the newest file'],
  [
    '',
    'The form should issue a cookie and the config should have a switch',
    'Ensure: The form should issue a cookie and the config should have a switch',
  ],
  ['', 'Members of a team must not be listed', 'Ensure: Members of a team must not be listed'],
  [
    '',
    'A guest should not see it, and a job must always retry',
    'Ensure: A guest should not see it, and a job must always retry',
  ],
  ['Export is slow', 'CSV files open', 'Ensure: CSV files open'],
  ['', 'Redis holds each session', 'Ensure: Redis holds each session'],
  ['', 'When the disk is full, nothing is lost', 'Ensure: When the disk is full, nothing is lost'],
])('the unit “%s” with “%s” gives a title that starts with a verb', (name, text, title) => {
  expect(slice([makeUnit(1, { name, criteria: criteria(text) })])[0].title).toBe(title)
})

test('a count outside the tier’s aim only warns, as does a file that no task has', () => {
  const units = [makeUnit(1, { files: files('a.ts', 'b.ts'), criteria: criteria('a.ts works') })]
  expect(slicingWarnings(units, slice(units), 'standard')).toEqual([
    'A standard plan aims at 4 to 8 tasks, and this one has 1 task.',
    'No task has b.ts, because the criteria of U1 name other files.',
  ])
  expect(slicingWarnings([makeUnit(1)], slice([makeUnit(1)]), 'fast')).toEqual([])
})

test('any acyclic plan gives one task a criterion, in a valid order, with distinct test files', () => {
  fc.assert(
    fc.property(arbitraryUnits(), (units) => {
      const tasks = slice(units)
      const wanted = units.flatMap((unit) => unit.criteria).filter(({ text }) => !isBlank(text))
      expect(column(tasks, 'criterionId').sort()).toEqual(column(wanted, 'id').sort())
      expect(new Set(column(tasks, 'test').filter(isInsideRepository)).size).toBe(tasks.length)
      tasks.forEach((task, at) => {
        const { dependsOn } = units.find(({ id }) => id === task.unitId)
        const needed = (some) =>
          column(
            some.filter(({ unitId }) => dependsOn.includes(unitId)),
            'id',
          )
        expect(task.label).toBe(`T${String(at + 1).padStart(2, '0')}`)
        const listed = dependenciesIn({ design: { units }, tasks })(task)
        const isListed = (id) => listed.includes(id)
        expect(listed.toSorted()).toEqual([...new Set([...needed(tasks), ...task.dependsOn])].sort())
        expect(column(tasks.slice(0, at), 'id').filter(isListed)).toEqual(listed)
      })
    }),
    SEEDED,
  )
})

test('a long title ends with its first clause, and keeps what tells the parts of a split apart', () => {
  const text = `Every row moves to the new table; ${'none is lost, '.repeat(9)}ever (part 2 of 2)`
  const unit = makeUnit(1, { name: '', criteria: criteria(text) })
  expect(slice([unit])[0].title).toBe('Ensure every row moves to the new table (part 2 of 2)')
})

test.each([
  ['package.json', 'jsr.json'],
  ['shared/i18n/locales/en_US/translation.json'],
  ['Cargo.toml', 'Cargo.lock', 'po/de.po'],
])('a unit of only %s and its like gets no invented test', (...paths) => {
  expect(column(slice([makeUnit(1), makeUnit(2, { files: files(...paths) })]), 'test')).toEqual([
    'src/export/step1.test.ts',
    null,
  ])
  expect(slice([makeUnit(1, { files: files(...paths, 'test t/keys.test.ts') })])[0].test).toBe('t/keys.test.ts')
  expect(slice([makeUnit(1, { files: files(...paths, 'src/a.ts') })])[0].test).toBe('src/a.test.ts')
})
