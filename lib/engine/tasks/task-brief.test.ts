import fc from 'fast-check'
import { expect, test } from 'vitest'
import { makeUnit } from '@/lib/engine/testing/make-plan'
import { sliceUnits } from './slice-units'
import { taskBrief } from './task-brief'
import { taskProblems } from './task-problems'
import { arbitraryUnits, files, SEEDED } from './testing/arbitrary-units'
import { slicedPlan } from './testing/sliced-plan'

test('the steps are Red, Green and Refactor, and each names its files', () => {
  const plan = slicedPlan([makeUnit(1, { files: files('create a.ts', 'delete b.ts', 'test a.test.ts') })])
  expect(taskBrief(plan, plan.tasks[0]).steps).toEqual([
    { name: 'Red', text: expect.stringMatching(/one test .* in `a.test.ts`.*see it fail/) },
    { name: 'Green', text: 'Write the least code that makes it pass: create `a.ts`; delete `b.ts`.' },
    { name: 'Refactor', text: 'Tidy `a.ts`, and keep `a.test.ts` green.' },
  ])
})

test('a task carries the learnings that apply to it, and no others', () => {
  const plan = slicedPlan()
  plan.scope.learnings = [
    { path: 'a.md', title: '', summary: 'Flush before a restart', relevance: 'MEDIUM' },
    { path: 'b.md', title: '', summary: 'Round prices once', relevance: 'MEDIUM' },
    { path: 'c.md', title: '', summary: 'Log every failure', relevance: 'HIGH' },
  ]
  expect(taskBrief(plan, plan.tasks[0]).learnings.map(({ path }) => path)).toEqual(['a.md', 'c.md'])
})

test('a task is valid only with a criterion, a test of its own and paths inside the repository', () => {
  const [first, second] = slicedPlan().tasks
  const problems = (changes) => taskProblems([first, { ...second, ...changes }])
  expect(problems({ criterion: null })).toEqual(['T02: It has no acceptance criterion.'])
  expect(problems({ test: 'tests/' })).toEqual([expect.stringContaining('T02: A task needs one test file')])
  expect(problems({ test: first.test })).toEqual([expect.stringContaining('is the test of T01')])
  expect(problems({ files: { ...second.files, create: ['../x.ts'] } })).toEqual([
    'T02: ../x.ts is outside the repository.',
  ])
})

test('any acyclic plan is sliced into valid tasks', () => {
  fc.assert(
    fc.property(arbitraryUnits(), (units) => {
      expect(taskProblems(sliceUnits({ units, risks: [], testExamples: [] }))).toEqual([])
    }),
    SEEDED,
  )
})
