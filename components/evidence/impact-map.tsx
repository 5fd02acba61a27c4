'use client'

import '@xyflow/react/dist/base.css'
import {
  BaseEdge,
  Handle,
  Panel,
  Position,
  ReactFlow,
  useReactFlow,
  type Edge,
  type EdgeProps,
  type Node,
  type NodeProps,
  type ReactFlowInstance,
} from '@xyflow/react'
import { clsx } from 'clsx'
import { Maximize, Minus, Plus, TriangleAlert } from 'lucide-react'
import { useMemo, useState, type ReactNode } from 'react'
import { IconButton } from '@/components/ui/button'
import { READABLE_ZOOM, VIEW_ONLY_FLOW } from '@/components/ui/view-only-flow'
import { countOf } from '@/lib/text/wording'
import type { Impact } from '@/lib/engine/gates/evidence'
import { PathText } from './file-link'
import { impactGraph, NODE_HEIGHT, NODE_WIDTH, type MapNode, type Point, type Relation } from './impact-graph'
import { INTENT_NAMES } from './wording'

type FileNode = Node<{ node: MapNode }, 'file'>
type RoutedEdge = Edge<{ via: Point[] }, 'routed'>

const CAPTIONS: Record<Relation, string> = {
  importer: 'Imports it',
  test: 'Tests it',
  companion: 'Usually changes too, not planned',
}
const EDGE_STYLES: Record<Relation, Edge['style']> = {
  importer: { stroke: 'var(--color-muted)', opacity: 0.6 },
  test: { stroke: 'var(--color-muted)', opacity: 0.6, strokeDasharray: '2 3' },
  companion: { stroke: 'var(--color-warn)', strokeDasharray: '5 3' },
}
const MARGIN = 20
const FIT = { maxZoom: 1, padding: `${MARGIN}px` } as const
const MOST_HEIGHT = 960

/** A map that would be too small to read if fitted opens at its top left corner instead. True if it is cut off. */
async function openReadably(flow: ReactFlowInstance<FileNode, RoutedEdge>): Promise<boolean> {
  await flow.fitView(FIT)
  return flow.getZoom() < READABLE_ZOOM && flow.setViewport({ x: MARGIN, y: MARGIN, zoom: READABLE_ZOOM })
}

function NodeText({ node }: { node: MapNode }): ReactNode {
  if (node.kind !== 'planned') {
    return (
      <>
        <PathText path={node.path} />
        <span className={node.kind === 'companion' ? 'text-warn' : 'text-muted'}>{CAPTIONS[node.kind]}</span>
      </>
    )
  }
  const { path, unitLabels, intent, importers, risk } = node.file
  return (
    <>
      <PathText path={path} />
      <span className="flex items-center gap-1 whitespace-nowrap text-accent">
        <span className="truncate">
          {unitLabels.join(', ')} · {INTENT_NAMES[intent]}
          {importers.direct > 0 && ` · ${countOf(importers.direct, 'importer')}`}
        </span>
        {risk.level === 'HIGH' && (
          <span className="ml-auto flex items-center gap-1 text-bad">
            <TriangleAlert aria-hidden className="size-3" />
            High risk
          </span>
        )}
      </span>
    </>
  )
}

function FileBox({ data: { node } }: NodeProps<FileNode>): ReactNode {
  return (
    <div
      className={clsx(
        'pointer-events-auto flex size-full flex-col justify-center rounded-md border px-2.5 text-xs text-ink',
        node.kind === 'planned' ? 'border-accent/40 bg-accent-soft' : 'border-line-strong bg-raised',
      )}
    >
      <Handle type="target" position={Position.Left} isConnectable={false} className="opacity-0" />
      <NodeText node={node} />
      <Handle type="source" position={Position.Right} isConnectable={false} className="opacity-0" />
    </div>
  )
}

function RoutedLine({ sourceX, sourceY, targetX, targetY, data, style }: EdgeProps<RoutedEdge>): ReactNode {
  const points = [{ x: sourceX, y: sourceY }, ...(data?.via ?? []), { x: targetX, y: targetY }]
  const steps = points.map(({ x, y }, index) => {
    const last = points[index - 1]
    if (!last) return `M${x},${y}`
    const middle = (last.x + x) / 2
    return `C${middle},${last.y} ${middle},${y} ${x},${y}`
  })
  return <BaseEdge path={steps.join(' ')} style={style} />
}

const NODE_TYPES = { file: FileBox }
const EDGE_TYPES = { routed: RoutedLine }

function ZoomButtons(): ReactNode {
  const flow = useReactFlow()
  return (
    <Panel position="bottom-right" className="flex rounded-md border bg-raised">
      <IconButton label="Zoom in" icon={Plus} onClick={() => void flow.zoomIn()} />
      <IconButton label="Zoom out" icon={Minus} onClick={() => void flow.zoomOut()} />
      <IconButton label="Fit the map" icon={Maximize} onClick={() => void flow.fitView(FIT)} />
    </Panel>
  )
}

/** A picture of the list below it, which holds the same facts and the links. */
export function ImpactMap({ impact }: { impact: Impact }): ReactNode {
  const { nodes, edges, height, drawn } = useMemo(() => {
    const graph = impactGraph(impact)
    const ids = new Map(graph.nodes.map(({ id }, index) => [id, String(index)]))
    return {
      ...graph,
      nodes: graph.nodes.map(({ x, y, ...node }, index): FileNode => {
        const size = { width: NODE_WIDTH, height: NODE_HEIGHT }
        return { id: String(index), type: 'file', position: { x, y }, data: { node }, ...size }
      }),
      edges: graph.edges.map(({ from, to, relation, via }, index): RoutedEdge => {
        const ends = { source: ids.get(from) ?? '', target: ids.get(to) ?? '' }
        return {
          id: String(index),
          type: 'routed',
          ...ends,
          data: { via },
          style: EDGE_STYLES[relation],
          ariaLabel: CAPTIONS[relation],
        }
      }),
    }
  }, [impact])
  const [isCutOff, setCutOff] = useState(false)
  if (edges.length === 0) return null
  const isPartial = drawn < impact.files.filter(({ intent }) => intent !== 'test').length

  return (
    <figure aria-label="Impact map" className="overflow-hidden rounded-lg border bg-sunken">
      <div style={{ height: Math.min(MOST_HEIGHT, Math.max(160, height + 2 * MARGIN)) }}>
        <ReactFlow
          nodes={nodes}
          edges={edges}
          nodeTypes={NODE_TYPES}
          onInit={(flow) => void openReadably(flow).then(setCutOff)}
          minZoom={0.2}
          {...VIEW_ONLY_FLOW}
          edgeTypes={EDGE_TYPES}
          attributionPosition="bottom-left"
          className="bg-transparent! [&_.react-flow\_\_attribution]:bg-transparent! [&_a]:text-muted!"
        >
          <ZoomButtons />
        </ReactFlow>
      </div>
      {(isPartial || isCutOff) && (
        <figcaption className="border-t px-3 py-1.5 text-xs text-muted">
          {isPartial && `The map shows the ${drawn} riskiest files. `}
          {isCutOff && 'Drag the map to see all of it.'}
        </figcaption>
      )}
    </figure>
  )
}
