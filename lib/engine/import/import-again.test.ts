import fc from 'fast-check'
import { expect, test } from 'vitest'
import { lacksOf } from '@/lib/engine/plan/verify'
import { liveTasks } from '@/lib/engine/tasks/task'
import { files } from '@/lib/engine/tasks/testing/arbitrary-units'
import { after, afterEdit, afterReport, afterRun, commandContext, makePlan } from '@/lib/engine/testing/make-plan'
import { followImported } from './follow-imported'
import { startImportedPlan } from './start-imported-plan'

/** Each step is a name, after which its file is called. */
function file(steps: string[], changes = {}) {
  const tasks = steps.map((name, at) => ({
    id: `${at + 1}`,
    group: name < 'm' ? 'Early' : 'Late',
    title: `Change the ${name}`,
    files: files(`src/${name}.ts`).map((claim) => ({ ...claim, basis: 'verb', line: 1, claim })),
    dependencies: at === 0 ? [] : [`${at}`],
    line: 1,
    status: 'not-started',
    parentId: null,
    criterion: null,
    details: '',
    ...changes,
  }))
  return { format: 'checklist', title: 'Exports', overview: '', criteria: [], tasks, findings: [] }
}

const start = (imported) =>
  afterRun(
    startImportedPlan({ key: '2027-01-04-001', name: null, formatName: 'Checklist', imported }, commandContext()).plan,
    'deliver',
  )
const again = (plan, imported) => afterReport(plan, { type: 'importedAgain', imported })
const shown = (plan) => plan.tasks.map(({ label, title, status, retired }) => [label, title, retired || status])

test('work stays with its step when steps are put in and taken out', () => {
  const begun = after(start(file(['queue', 'retry'])), { type: 'setTaskStatus', taskId: 'task-1', status: 'completed' })
  const revised = again(begun, file(['index', 'queue']))
  expect(shown(revised)).toEqual([
    ['1', 'Change the index', 'not-started'],
    ['2', 'Change the queue', 'completed'],
    ['2-old', 'Change the retry', true],
  ])
  expect(revised).toMatchObject({ phase: 'deliver', gates: { deliver: { status: 'running' } } })
  expect(afterRun(revised, 'deliver').phase).toBe('complete')
})

test('a file that says nothing new undoes no edit and reopens no gate, and brings its ticks', () => {
  const edited = afterEdit(start(file(['queue'])), 'plan.title', 'Keep exports')
  expect(again(edited, file(['queue']))).toEqual(edited)
  expect(again(edited, file(['queue'], { status: 'completed' }))).toMatchObject({
    title: 'Keep exports',
    gates: edited.gates,
    tasks: [{ status: 'completed' }],
  })
})

test('work that was accepted on the board outlives the next file', () => {
  const work = {
    unitId: 'unit-1',
    criterion: 'A torn file is set aside',
    reason: 'Seen.',
    files: files('src/queue.ts'),
  }
  const proposed = after(start(file(['queue'])), { type: 'proposeWork', ...work })
  const accepted = after(proposed, {
    type: 'decideProposedWork',
    proposalId: proposed.proposedWork[0].id,
    accept: true,
  })
  const revised = again(afterRun(accepted, 'deliver'), file(['queue', 'retry']))
  expect(liveTasks(revised.tasks)).toMatchObject([
    { label: '1' },
    { label: '2' },
    { criterion: work.criterion, files: { modify: ['src/queue.ts'] } },
  ])
  expect(followImported(revised.design.units, revised.tasks)).toEqual(revised.tasks)
})

test('no file replaces a plan that was drafted on the board', () => {
  expect(() => again(makePlan(), file(['queue']))).toThrow('drafted on the board')
})

test('after any revisions, the tasks are the last file’s, each id and label is one task’s, and they agree with the units', () => {
  const steps = fc.shuffledSubarray(['api', 'index', 'list', 'queue', 'retry', 'store'], { minLength: 1 })
  fc.assert(
    fc.property(steps, fc.array(steps, { minLength: 1, maxLength: 4 }), (first, later) => {
      const plan = later.reduce((before, each) => again(before, file(each)), start(file(first)))
      const live = liveTasks(plan.tasks)
      expect(live.map(({ files: { modify } }) => modify.join())).toEqual(later.at(-1).map((name) => `src/${name}.ts`))
      for (const key of ['id', 'label'])
        expect(new Set(plan.tasks.map((each) => each[key])).size).toBe(plan.tasks.length)
      expect(followImported(plan.design.units, plan.tasks)).toEqual(plan.tasks)
      expect(lacksOf(plan)).toEqual([])
    }),
    { seed: 1, numRuns: 60 },
  )
})
