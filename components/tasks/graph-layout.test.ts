import fc from 'fast-check'
import { expect, test } from 'vitest'
import { sliceUnits } from '@/lib/engine/tasks/slice-units'
import { taskGraph } from '@/lib/engine/tasks/task-graph'
import { arbitraryUnits, SEEDED } from '@/lib/engine/tasks/testing/arbitrary-units'
import { makeUnit } from '@/lib/engine/testing/make-plan'
import { groupHeight, layOut, ROUND_WIDTH } from './graph-layout'

test('each round is a column in which no unit lies over another, or over an edge that passes', () => {
  fc.assert(
    fc.property(arbitraryUnits(), (units) => {
      const graph = taskGraph(sliceUnits({ units, risks: [], testExamples: [] }))
      const { corners, crossings } = layOut(graph)
      const covering = (round, y) =>
        graph.groups.filter(
          (group) =>
            group.round === round && y >= corners.get(group.id).y && y <= corners.get(group.id).y + groupHeight(group),
        )
      for (const group of graph.groups) {
        expect(corners.get(group.id).x).toBe(group.round * ROUND_WIDTH)
        expect(covering(group.round, corners.get(group.id).y)).toEqual([group])
      }
      graph.edges.forEach(({ from, to }, at) => {
        const [first, last] = [from, to].map((id) => corners.get(id).x / ROUND_WIDTH)
        expect(crossings[at].map((y, step) => covering(first + step + 1, y))).toEqual(Array(last - first - 1).fill([]))
      })
    }),
    SEEDED,
  )
})

test('a large graph is no taller than its fullest round', () => {
  const units = Array.from({ length: 200 }, (_, at) =>
    makeUnit(at + 1, { dependsOn: at < 4 ? [] : [`u${at - 3}`, `u${1 + (at % 3)}`] }),
  )
  const graph = taskGraph(sliceUnits({ units, risks: [], testExamples: [] }))
  const { height, corners } = layOut(graph)
  expect(height).toBe(4 * groupHeight(graph.groups[0]) + 3 * 16)
  expect(new Set([...corners.values()].map(({ x, y }) => `${x} ${y}`)).size).toBe(200)
})
