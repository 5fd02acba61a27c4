import { Graph, layout } from '@dagrejs/dagre'
import type { Impact, ImpactedFile } from '@/lib/engine/gates/evidence'

export type Relation = 'importer' | 'test' | 'companion'

export type MapNode = { id: string } & ({ kind: 'planned'; file: ImpactedFile } | { kind: Relation; path: string })

export interface Point {
  x: number
  y: number
}

interface MapEdge {
  from: string
  to: string
  relation: Relation
  /** The way between the boxes that stand in its path. */
  via: Point[]
}

export interface ImpactGraph {
  nodes: (MapNode & Point)[]
  edges: MapEdge[]
  height: number
  /** How many planned files are drawn. */
  drawn: number
}

export const NODE_WIDTH = 256
export const NODE_HEIGHT = 44
const DRAWN_FILES = 12
/** With more planned files than this, each shows fewer neighbours. */
const ROOMY = 3
const RISK_ORDER = { HIGH: 0, MEDIUM: 1, LOW: 2 }

/** A route's points alternate between gaps and columns. In each column it crosses, it runs level, in a lane of its own. */
function waypoints(points: Point[]): Point[] {
  const crossings = points.slice(1, -1).filter((_, index) => index % 2 === 1)
  const half = (NODE_WIDTH / 2) * Math.sign((points.at(-1)?.x ?? 0) - (points[0]?.x ?? 0))
  return crossings.flatMap(({ x, y }) => [
    { x: x - half, y },
    { x: x + half, y },
  ])
}

/** The riskiest planned files and what each reaches, laid out left to right. */
export function impactGraph({ files }: Impact): ImpactGraph {
  const changed = files
    .filter(({ intent }) => intent !== 'test')
    .toSorted((a, b) => RISK_ORDER[a.risk.level] - RISK_ORDER[b.risk.level])
    .slice(0, DRAWN_FILES)
  const nodes = new Map<string, MapNode>(changed.map((file) => [file.path, { id: file.path, kind: 'planned', file }]))
  const edges = new Map<string, MapEdge>()
  const link = (from: string, to: string, relation: Relation): void => {
    if (from === to) return
    const file = files.find(({ path }) => path === to)
    if (!nodes.has(to)) nodes.set(to, file ? { id: to, kind: 'planned', file } : { id: to, kind: relation, path: to })
    if (!edges.has(`${from}\n${to}`) && !edges.has(`${to}\n${from}`))
      edges.set(`${from}\n${to}`, { from, to, relation, via: [] })
  }

  // What the plan may have forgotten is linked first, so that a file with two parts is shown in that one.
  for (const { path, missingCompanions } of changed) {
    for (const companion of missingCompanions.slice(0, 2)) link(path, companion.path, 'companion')
  }
  for (const { path, importers, tests } of changed) {
    const inPlan = changed.filter(({ imports }) => imports.includes(path)).map((file) => file.path)
    const nearest = importers.nearest.slice(0, changed.length > ROOMY ? 1 : 3)
    for (const importer of [...inPlan, ...nearest]) link(path, importer, 'importer')
    for (const test of tests.slice(0, 1)) link(path, test, 'test')
  }

  // Numbers name the nodes: a path such as "constructor" would collide with the library's own keys.
  const all = [...nodes.values()]
  const keyOf = (id: string): string => String(all.findIndex((node) => node.id === id))
  const boxes = all.map(() => ({ width: NODE_WIDTH, height: NODE_HEIGHT, x: 0, y: 0 }))
  const graph = new Graph().setGraph({ rankdir: 'LR', nodesep: 10, ranksep: 48, edgesep: 12 })
  boxes.forEach((box, index) => graph.setNode(String(index), box))
  const routes = [...edges.values()].map((edge) => ({ edge, route: { points: [] as Point[] } }))
  for (const { edge, route } of routes) graph.setEdge(keyOf(edge.from), keyOf(edge.to), route)
  layout(graph)

  const placed = all.map((node, index) => ({
    ...node,
    x: (boxes[index]?.x ?? 0) - NODE_WIDTH / 2,
    y: (boxes[index]?.y ?? 0) - NODE_HEIGHT / 2,
  }))
  return {
    nodes: placed,
    edges: routes.map(({ edge, route }) => ({ ...edge, via: waypoints(route.points) })),
    height: Math.max(0, ...placed.map(({ y }) => y + NODE_HEIGHT)),
    drawn: changed.length,
  }
}
