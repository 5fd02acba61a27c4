import { Graph, layout } from '@dagrejs/dagre'
import { countOf } from '@/lib/engine/assessment/wording'
import type { Impact, ImpactedFile } from '@/lib/engine/gates/evidence'

export type Relation = 'importer' | 'test' | 'companion'

export type MapNode = { id: string } & (
  { kind: 'planned'; file: ImpactedFile } | { kind: Relation; path: string } | { kind: 'more'; text: string }
)

export interface MapEdge {
  from: string
  to: string
  relation: Relation
}

export interface ImpactGraph {
  nodes: (MapNode & { x: number; y: number })[]
  edges: MapEdge[]
  width: number
  height: number
  /** How many planned files are drawn. */
  drawn: number
}

export const NODE_WIDTH = 224
export const NODE_HEIGHT = 44
const DRAWN_FILES = 12
/** With more planned files than this, each shows fewer neighbours. */
const ROOMY = 3
const RISK_ORDER = { HIGH: 0, MEDIUM: 1, LOW: 2 }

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
      edges.set(`${from}\n${to}`, { from, to, relation })
  }

  const each = changed.length > ROOMY ? 1 : 2
  for (const { path, importers, tests, missingCompanions } of changed) {
    const inPlan = changed.filter(({ imports }) => imports.includes(path)).map((file) => file.path)
    const shown = new Set([...inPlan, ...importers.nearest.slice(0, each)])
    for (const importer of shown) link(path, importer, 'importer')
    if (importers.transitive > shown.size) {
      const id = `${path}\nmore`
      nodes.set(id, { id, kind: 'more', text: countOf(importers.transitive - shown.size, 'more dependent') })
      link(path, id, 'importer')
    }
    for (const companion of missingCompanions.slice(0, each)) link(path, companion.path, 'companion')
    for (const test of tests.slice(0, 1)) link(path, test, 'test')
  }

  // Numbers name the nodes: a path such as "constructor" would collide with the library's own keys.
  const all = [...nodes.values()]
  const keyOf = (id: string): string => String(all.findIndex((node) => node.id === id))
  const boxes = all.map(() => ({ width: NODE_WIDTH, height: NODE_HEIGHT, x: 0, y: 0 }))
  const graph = new Graph().setGraph({ rankdir: 'LR', nodesep: 10, ranksep: 64, edgesep: 4 })
  boxes.forEach((box, index) => graph.setNode(String(index), box))
  for (const { from, to } of edges.values()) graph.setEdge(keyOf(from), keyOf(to), {})
  layout(graph)

  const placed = all.map((node, index) => ({
    ...node,
    x: (boxes[index]?.x ?? 0) - NODE_WIDTH / 2,
    y: (boxes[index]?.y ?? 0) - NODE_HEIGHT / 2,
  }))
  return {
    nodes: placed,
    edges: [...edges.values()],
    width: Math.max(0, ...placed.map(({ x }) => x + NODE_WIDTH)),
    height: Math.max(0, ...placed.map(({ y }) => y + NODE_HEIGHT)),
    drawn: changed.length,
  }
}
