import fc from 'fast-check'
import { expect, test } from 'vitest'
import { makeUnit } from '@/lib/engine/testing/make-plan'
import { roundsOf } from './rounds'
import { taskGraph } from './task-graph'
import { files, SEEDED } from './testing/arbitrary-units'
import { importedTask, slicedPlan } from './testing/sliced-plan'

const labels = (tasks) => tasks.map(({ label }) => label).join(' ')
const shared = (tasks, design = null) =>
  roundsOf(taskGraph({ design, tasks })).map((round) =>
    round.shared.map((each) => `${labels(each.tasks)}: ${each.paths}`),
  )

test('tasks that can run side by side are warned of a shared file, until one is done', () => {
  const { tasks, design } = slicedPlan([
    makeUnit(1, { files: files('a.ts', 'b.ts') }),
    makeUnit(2, { files: files('a.ts', 'b.ts', 'c.ts') }),
    makeUnit(3, { files: files('c.ts'), dependsOn: ['u2'] }),
  ])
  expect(shared(tasks, design)).toEqual([['T01 T02: a.ts,b.ts'], []])
  expect(shared(tasks.with(0, { ...tasks[0], status: 'completed' }), design)).toEqual([[], []])
})

test('a task with a folder shares the files in it', () => {
  const { tasks } = slicedPlan([
    makeUnit(1, { files: files('src/') }),
    makeUnit(2, { files: files('src/a.ts', 'test t/a.test.ts') }),
  ])
  expect(shared(tasks)).toEqual([['T01 T02: src/a.ts']])
})

test('a subtask waits for what its parent depends on, and the parent for its subtasks', () => {
  const tasks = [
    importedTask('2', { dependsOn: ['t1'] }),
    importedTask('2.1', { parentId: 't2' }),
    importedTask('2.2', { parentId: 't2', dependsOn: ['t2', 'gone'] }),
    importedTask('1'),
  ]
  const graph = taskGraph({ design: null, tasks })
  expect(roundsOf(graph).map((round) => labels(round.tasks))).toEqual(['1', '2.1 2.2', '2'])
  expect([...graph.ready]).toEqual(['t1'])
})

test('however imported tasks point at each other, each is in one round, after all it waits for, and one is ready', () => {
  const id = fc.nat(8).map((number) => `t${number}`)
  const links = fc.record({ parentId: fc.option(id), dependsOn: fc.array(id, { maxLength: 3 }) })
  fc.assert(
    fc.property(fc.array(links, { minLength: 1, maxLength: 8 }), (all) => {
      const graph = taskGraph({ design: null, tasks: all.map((each, at) => importedTask(String(at), each)) })
      const placed = roundsOf(graph).flatMap(({ number, tasks }) => tasks.map((task) => [task.id, number]))
      const roundOf = new Map(placed)
      expect([placed.length, roundOf.size]).toEqual([all.length, all.length])
      for (const [task, others] of graph.waitsFor)
        for (const other of others) expect(roundOf.get(other)).toBeLessThan(roundOf.get(task))
      expect(graph.ready.size).toBeGreaterThan(0)
    }),
    SEEDED,
  )
})
