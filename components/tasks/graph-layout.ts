import { Graph, layout, type EdgeLabel, type GraphLabel, type NodeLabel, type Point } from '@dagrejs/dagre'
import type { TaskGraph, TaskGroup } from '@/lib/engine/tasks/task-graph'

export const GROUP_WIDTH = 264
export const ROUND_WIDTH = GROUP_WIDTH + 56
export const HEAD_HEIGHT = 28
export const ROW_HEIGHT = 48
/** A unit with more tasks shows the first of them, and counts the rest. */
export const MOST_ROWS = 6

/** Dagre routes an edge with two helper nodes for each round that it spans. Past this many it takes seconds. */
const MOST_SPANNED_ROUNDS = 600

export interface GraphLayout {
  width: number
  height: number
  /** Each group's top left corner. */
  corners: Map<string, Point>
  /** For each edge, in order: the height at which it crosses each round between its ends. */
  crossings: number[][]
}

export function groupHeight({ tasks }: TaskGroup): number {
  const borders = 2
  return (
    borders +
    HEAD_HEIGHT +
    Math.min(tasks.length, MOST_ROWS) * ROW_HEIGHT +
    (tasks.length > MOST_ROWS ? HEAD_HEIGHT : 0)
  )
}

/** All that the layout depends on. Ticking a task leaves it as it is. */
export function shapeOf({ groups, edges }: TaskGraph): string {
  return JSON.stringify([groups.map(({ id, tasks }) => [id, tasks.length]), edges.map(({ from, to }) => [from, to])])
}

/** A column a round, left to right. Dagre chooses the heights, so that few edges cross. */
export function layOut({ groups, edges }: TaskGraph): GraphLayout {
  const rounds = new Map(groups.map(({ id, round }) => [id, round]))
  const spans = edges.map((edge) => ({ ...edge, span: (rounds.get(edge.to) ?? 0) - (rounds.get(edge.from) ?? 0) }))
  const graph = new Graph<GraphLabel, NodeLabel, EdgeLabel>()
  graph.setGraph({ rankdir: 'LR', nodesep: 16, edgesep: 8, ranksep: ROUND_WIDTH - GROUP_WIDTH, ranker: 'tight-tree' })
  for (const group of groups) graph.setNode(group.id, { width: GROUP_WIDTH, height: groupHeight(group) })
  let spanned = 0
  const anchored = new Set<string>()
  for (const { from, to, span } of spans.toSorted((a, b) => a.span - b.span)) {
    // One edge from the round before is enough to hold a group in its round.
    if (anchored.has(to) && (spanned += span) > MOST_SPANNED_ROUNDS) continue
    anchored.add(to)
    graph.setEdge(from, to, { minlen: span })
  }
  layout(graph)

  const corners = new Map(
    groups.map((group) => {
      const middle = graph.node(group.id).y ?? 0
      return [group.id, { x: group.round * ROUND_WIDTH, y: middle - groupHeight(group) / 2 }]
    }),
  )
  const crossings = spans.map(({ from, to }) => {
    const points = graph.hasEdge(from, to) ? (graph.edge(from, to).points ?? []) : []
    // Between its two ends, its points alternate between a gap and a round.
    return points.slice(1, -1).flatMap(({ y }, index) => (index % 2 === 1 ? y : []))
  })
  const width = Math.max(...rounds.values()) * ROUND_WIDTH + GROUP_WIDTH
  return { width, height: graph.graph().height ?? 0, corners, crossings }
}

/** Level through each round that it passes, and curved in the gaps between them. */
export function edgePath(from: Point, crossings: number[], to: Point): string {
  const gap = ROUND_WIDTH - GROUP_WIDTH
  const curve = (a: Point, b: Point): string => `C${(a.x + b.x) / 2},${a.y} ${(a.x + b.x) / 2},${b.y} ${b.x},${b.y}`
  let at = from
  const passes = crossings.map((y) => {
    const pass = `${curve(at, { x: at.x + gap, y })} h${GROUP_WIDTH}`
    at = { x: at.x + ROUND_WIDTH, y }
    return pass
  })
  return [`M${from.x},${from.y}`, ...passes, curve(at, to)].join(' ')
}
