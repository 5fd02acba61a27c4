import { Graph, layout, type EdgeLabel, type GraphLabel, type NodeLabel, type Point } from '@dagrejs/dagre'
import type { TaskGroup } from '@/lib/engine/tasks/task-graph'
import type { Picture } from './graph-picture'

export const COLUMN_GAP = 56
const FOLDED_HEIGHT = 46
export const HEAD_HEIGHT = 28
export const ROW_HEIGHT = 48
/** A unit with more tasks shows the first of them, and counts the rest. */
export const MOST_ROWS = 6

/** Past this many units, leaving room for the edges that skip rounds would spread them over many screens. */
const MOST_ROUTED = 24
const GAP = 16

export interface GraphLayout {
  width: number
  height: number
  /** The columns are filled from the top, and no edge is routed around them. */
  isPacked: boolean
  /** Each group's top left corner. */
  corners: Map<string, Point>
  /** For each edge, in order: the height at which it crosses each round between its ends. */
  crossings: number[][]
}

export function groupWidth(isFolded: boolean): number {
  return isFolded ? 176 : 264
}

export function groupHeight({ tasks }: TaskGroup, isFolded: boolean): number {
  if (isFolded) return FOLDED_HEIGHT
  const borders = 2
  return (
    borders +
    HEAD_HEIGHT +
    Math.min(tasks.length, MOST_ROWS) * ROW_HEIGHT +
    (tasks.length > MOST_ROWS ? HEAD_HEIGHT : 0)
  )
}

/** All that the layout depends on. Ticking a task leaves it as it is. */
export function shapeOf({ groups, edges, isFolded }: Picture): string {
  return JSON.stringify([
    isFolded,
    groups.map(({ id, round, tasks }) => [id, round, tasks.length]),
    edges.map(({ from, to }) => [from, to]),
  ])
}

/** A column a round, left to right. Dagre chooses the heights, so that few edges cross. */
export function layOut({ groups, edges, isFolded }: Picture): GraphLayout {
  const cardWidth = groupWidth(isFolded)
  const heightOf = (group: TaskGroup): number => groupHeight(group, isFolded)
  const rounds = new Map(groups.map(({ id, round }) => [id, round]))
  const spans = edges.map((edge) => ({ ...edge, span: (rounds.get(edge.to) ?? 0) - (rounds.get(edge.from) ?? 0) }))
  const graph = new Graph<GraphLabel, NodeLabel, EdgeLabel>()
  graph.setGraph({ rankdir: 'LR', nodesep: GAP, edgesep: 8, ranksep: COLUMN_GAP, ranker: 'tight-tree' })
  for (const group of groups) graph.setNode(group.id, { width: cardWidth, height: heightOf(group) })
  const isPacked = groups.length > MOST_ROUTED
  for (const { from, to, span } of spans) if (span === 1 || !isPacked) graph.setEdge(from, to, { minlen: span })
  layout(graph)

  const topOf = (group: TaskGroup): number => (graph.node(group.id).y ?? 0) - heightOf(group) / 2
  const corners = new Map<string, Point>()
  const bottoms = new Map<number, number>()
  for (const group of groups.toSorted((a, b) => topOf(a) - topOf(b))) {
    const y = isPacked ? (bottoms.get(group.round) ?? -GAP) + GAP : topOf(group)
    corners.set(group.id, { x: group.round * (cardWidth + COLUMN_GAP), y })
    bottoms.set(group.round, y + heightOf(group))
  }
  const crossings = spans.map(({ from, to }) => {
    const points = graph.hasEdge(from, to) ? (graph.edge(from, to).points ?? []) : []
    // Between its two ends, its points alternate between a gap and a round.
    return points.slice(1, -1).flatMap(({ y }, index) => (index % 2 === 1 ? y : []))
  })
  const width = Math.max(...rounds.values()) * (cardWidth + COLUMN_GAP) + cardWidth
  const height = isPacked ? Math.max(...bottoms.values()) : (graph.graph().height ?? 0)
  return { width, height, isPacked, corners, crossings }
}

/** Level through each round that it passes, and curved in the gaps between them. */
export function edgePath(from: Point, crossings: number[], to: Point, cardWidth: number): string {
  const curve = (a: Point, b: Point): string => `C${(a.x + b.x) / 2},${a.y} ${(a.x + b.x) / 2},${b.y} ${b.x},${b.y}`
  let at = from
  const passes = crossings.map((y) => {
    const pass = `${curve(at, { x: at.x + COLUMN_GAP, y })} h${cardWidth}`
    at = { x: at.x + COLUMN_GAP + cardWidth, y }
    return pass
  })
  return [`M${from.x},${from.y}`, ...passes, curve(at, to)].join(' ')
}
