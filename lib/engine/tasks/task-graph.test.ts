import fc from 'fast-check'
import { expect, test } from 'vitest'
import { makeUnit } from '@/lib/engine/testing/make-plan'
import { dependenciesIn } from './prerequisites'
import { sliceUnits } from './slice-units'
import { taskGraph } from './task-graph'
import { arbitraryUnits, criteria, SEEDED } from './testing/arbitrary-units'

const slice = (units) => sliceUnits({ units, risks: [], testExamples: [] })

/** U1 → U2 → U4, with U3 beside U1 and an edge from U1 to U4 that says nothing new. */
function graphWith(statuses = {}) {
  const units = [
    makeUnit(1),
    makeUnit(2, { dependsOn: ['u1'], criteria: criteria('A', 'B') }),
    makeUnit(3),
    makeUnit(4, { dependsOn: ['u1', 'u2', 'u3'] }),
  ]
  const tasks = slice(units).map((task) => ({ ...task, status: statuses[task.unitLabel] ?? task.status }))
  const name = (id) => tasks.find((task) => task.id === id).unitLabel
  const { groups, edges, ready, critical } = taskGraph({ design: { units }, tasks })
  return {
    groups: groups.map((group) => `${group.round}: ${group.tasks.map(({ id }) => name(id))}`),
    edges: edges.map((edge) => `${name(edge.from)} ${edge.critical ? '=>' : '->'} ${name(edge.to)}`),
    ready: [...ready].map(name),
    critical: [...critical].map(name),
  }
}

test('tasks are grouped by unit in rounds, with the longest chain marked and implied edges left out', () => {
  expect(graphWith()).toEqual({
    groups: ['0: U1', '0: U3', '1: U2a,U2b', '2: U4'],
    edges: ['U1 => U2a', 'U2a => U4', 'U3 -> U4'],
    ready: ['U1', 'U3'],
    critical: ['U1', 'U2a', 'U2b', 'U4'],
  })
})

test('completed and skipped tasks make way, and blocked ones do not', () => {
  expect(graphWith({ U1: 'completed', U2a: 'skipped', U2b: 'completed', U3: 'blocked' })).toMatchObject({
    ready: [],
    critical: ['U3', 'U4'],
  })
  expect(graphWith({ U1: 'skipped' }).ready).toEqual(['U3', 'U2a', 'U2b'])
})

test('there is no critical path when nothing waits', () => {
  expect(taskGraph({ design: null, tasks: slice([makeUnit(1), makeUnit(2)]) }).critical.size).toBe(0)
})

test('the edges imply every dependency, and none of them is implied by the others', () => {
  const reaches = (edges, from, to) =>
    from === to || edges.some((edge) => edge.from === from && reaches(edges, edge.to, to))
  fc.assert(
    fc.property(arbitraryUnits(), (units) => {
      const tasks = slice(units)
      const { groups, edges } = taskGraph({ design: { units }, tasks })
      const groupOf = (id) => groups.find((group) => group.tasks.some((task) => task.id === id)).id
      for (const task of tasks)
        for (const id of dependenciesIn({ design: { units }, tasks })(task))
          expect(reaches(edges, groupOf(id), groupOf(task.id))).toBe(true)
      for (const edge of edges)
        expect(
          reaches(
            edges.filter((other) => other !== edge),
            edge.from,
            edge.to,
          ),
        ).toBe(false)
    }),
    SEEDED,
  )
})
