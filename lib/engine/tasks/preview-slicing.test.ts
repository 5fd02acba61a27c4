import fc from 'fast-check'
import { expect, test } from 'vitest'
import { makeDesign, makeUnit } from '@/lib/engine/testing/make-plan'
import { previewSlicing } from './preview-slicing'
import { liveTasks, TASK_STATUSES } from './task'
import { arbitraryUnits, criteria, files, SEEDED } from './testing/arbitrary-units'
import { oversizedCriteria } from './unit-problems'

const preview = (units, tasks = []) => previewSlicing({ design: makeDesign(units), delivery: null, tasks })
const labels = (tasks) => tasks.map(({ label }) => label)

test('a new criterion takes the next number, and a dropped one is retired and keeps its own', () => {
  const first = preview([makeUnit(1), makeUnit(2), makeUnit(3)]).tasks
  const reworded = makeUnit(1, { dependsOn: ['u4'], criteria: [{ id: 'c1', text: 'Reworded' }] })
  const { tasks, added } = preview([reworded, makeUnit(2), makeUnit(4)], first)
  expect(labels(added)).toEqual(['T04'])
  expect(labels(tasks)).toEqual(['T02', 'T04', 'T01', 'T03'])
  expect(tasks[3].retired).toBe(true)
})

test('a criterion that moves to another unit keeps its task', () => {
  const both = criteria('One', 'Two')
  const first = preview([makeUnit(1, { criteria: both })]).tasks
  const { tasks } = preview([makeUnit(1, { criteria: [both[0]] }), makeUnit(2, { criteria: [both[1]] })], first)
  expect(tasks.map(({ label, unitLabel }) => `${label} ${unitLabel}`)).toEqual(['T01 U1', 'T02 U2'])
})

test('a task keeps its test until its unit lists another, or the file that it is named after goes', () => {
  const first = preview([makeUnit(1)]).tasks
  const testWith = (...paths) => preview([makeUnit(1, { files: files(...paths) })], first).tasks[0].test
  expect(testWith('src/export/step1.ts', 'src/other.ts')).toBe('src/export/step1.test.ts')
  expect(testWith('src/other.ts')).toBe('src/other.test.ts')
  expect(testWith('test t/a.test.ts')).toBe('t/a.test.ts')
})

test('a criterion over twelve files is halved until each part is small enough', () => {
  const paths = Array.from({ length: 12 }, (_, index) => `src/${index}/index.ts`)
  const { tasks } = preview([makeUnit(1, { files: files(...paths) })])
  expect(tasks.map((task) => task.files.modify)).toEqual([0, 3, 6, 9].map((from) => paths.slice(from, from + 3)))
})

test('slicing again keeps the ids and progress of whatever survives, and then changes nothing more', () => {
  fc.assert(
    fc.property(arbitraryUnits(), arbitraryUnits(), (before, others) => {
      const first = preview(before)
      const progressed = first.tasks.map((task, at) => ({ ...task, status: TASK_STATUSES[at % 6] }))
      const kept = first.units.map((unit) => ({
        ...unit,
        criteria: unit.criteria
          .filter((_, at) => at !== 1)
          .reverse()
          .map(({ id }) => ({ id, text: `Now ${id}` })),
      }))
      const more = others.map((unit) => ({
        ...unit,
        id: `n${unit.id}`,
        number: unit.number + 50,
        dependsOn: [],
        criteria: unit.criteria.map(({ id, text }) => ({ id: `n${id}`, text: text.trim() && `Also ${text}` })),
      }))
      const second = preview([...kept, ...more], progressed)

      for (const { id, label, status, criterionId } of progressed) {
        const survives = kept.some((unit) => unit.criteria.some((each) => each.id === criterionId))
        expect(second.tasks.find((task) => task.id === id)).toMatchObject({
          label: expect.stringMatching(`^${label}a?$`),
          status,
          retired: !survives,
        })
      }
      for (const key of ['id', 'label'])
        expect(new Set(second.tasks.map((task) => task[key])).size).toBe(second.tasks.length)
      expect(new Set(liveTasks(second.tasks).map((task) => task.test)).size).toBe(liveTasks(second.tasks).length)
      expect(oversizedCriteria(second.units)).toEqual([])
      expect(preview(second.units, second.tasks).tasks).toEqual(second.tasks)
    }),
    SEEDED,
  )
})

test.each([
  ['A job is kept and the list shows it (over a day)', ['A job is kept', 'The list shows it']],
  ['Rows are moved (over a day)', ['Rows are moved (part 1 of 2)', 'Rows are moved (part 2 of 2)']],
])('“%s”, with one file to share, is split by its wording', (text, parts) => {
  expect(preview([makeUnit(1, { criteria: criteria(text) })]).tasks.map(({ criterion }) => criterion)).toEqual(parts)
})
