import fc from 'fast-check'
import { expect, test } from 'vitest'
import { sliceUnits } from '@/lib/engine/tasks/slice-units'
import { taskGraph } from '@/lib/engine/tasks/task-graph'
import { arbitraryUnits, criteria, SEEDED } from '@/lib/engine/tasks/testing/arbitrary-units'
import { makeUnit } from '@/lib/engine/testing/make-plan'
import { COLUMN_GAP, groupHeight, groupWidth, layOut } from './graph-layout'
import { neighboursPicture, wholePicture } from './graph-picture'

const ROUND_WIDTH = groupWidth(false) + COLUMN_GAP

test('each round is a column in which no unit lies over another, or over an edge that passes', () => {
  fc.assert(
    fc.property(arbitraryUnits(), (units) => {
      const graph = taskGraph({ design: { units }, tasks: sliceUnits({ units, risks: [], testExamples: [] }) })
      const { corners, crossings } = layOut(wholePicture(graph, false))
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
  const graph = taskGraph({ design: { units }, tasks: sliceUnits({ units, risks: [], testExamples: [] }) })
  const { height, corners } = layOut(wholePicture(graph, false))
  expect(height).toBe(4 * groupHeight(graph.groups[0]) + 3 * 16)
  expect(new Set([...corners.values()].map(({ x, y }) => `${x} ${y}`)).size).toBe(200)
})

test('folded by unit, 500 tasks take a fraction of the room', () => {
  const units = Array.from({ length: 100 }, (_, at) =>
    makeUnit(at + 1, { dependsOn: at < 8 ? [] : [`u${at - 7}`], criteria: criteria('A', 'B', 'C', 'D', 'E') }),
  )
  const graph = taskGraph({ design: { units }, tasks: sliceUnits({ units, risks: [], testExamples: [] }) })
  const [open, folded] = [false, true].map((isFolded) => layOut(wholePicture(graph, isFolded)))
  expect(folded.corners.size).toBe(100)
  expect(folded.height * folded.width).toBeLessThan((open.height * open.width) / 5)
})

test('the focus shows a task between its direct neighbours, and first in its own unit', () => {
  const units = [
    makeUnit(1),
    makeUnit(2, { dependsOn: ['u1'] }),
    makeUnit(3, { dependsOn: ['u2'], criteria: criteria('A', 'B') }),
    makeUnit(4, { dependsOn: ['u3'] }),
    makeUnit(5, { dependsOn: ['u3', 'u4'] }),
    makeUnit(6, { dependsOn: ['u5'] }),
  ]
  const tasks = sliceUnits({ units, risks: [], testExamples: [] })
  const { groups, edges, columns } = neighboursPicture(taskGraph({ design: { units }, tasks }), tasks[3])
  expect(groups.map((group) => `${columns[group.round]}: ${group.tasks.map(({ unitLabel }) => unitLabel)}`)).toEqual([
    'Waits for: U2',
    'In focus: U3b,U3a',
    'Needed by: U4',
    'Needed by: U5',
  ])
  expect(edges).toHaveLength(3)
})
