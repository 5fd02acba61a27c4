'use client'

import '@xyflow/react/dist/base.css'
import { ReactFlow, ReactFlowProvider, useReactFlow, ViewportPortal } from '@xyflow/react'
import { Maximize, Minus, Plus, Zap } from 'lucide-react'
import { useEffect, useMemo, useRef, useState, type ReactNode } from 'react'
import { IconButton } from '@/components/ui/button'
import { VIEW_ONLY_FLOW } from '@/components/ui/view-only-flow'
import type { Unit } from '@/lib/engine/artifacts/design'
import { isFinished } from '@/lib/engine/tasks/task'
import type { TaskGraph } from '@/lib/engine/tasks/task-graph'
import { GROUP_WIDTH, groupHeight, layOut, ROUND_WIDTH, shapeOf, type GraphLayout } from './graph-layout'
import { EDGE_TYPES, NODE_TYPES, type GroupNode, type RoutedEdge } from './graph-parts'

const MARGIN = 20
const CAPTION_HEIGHT = 26
const MOST_HEIGHT = 460
/** Below this the titles cannot be read, so a large graph opens at its next task instead of fitted. */
const READABLE_ZOOM = 0.85

interface Props {
  graph: TaskGraph
  units: Unit[]
  drifted: Set<string>
}

function useLayout(graph: TaskGraph): GraphLayout {
  const shape = shapeOf(graph)
  const [laid, setLaid] = useState(() => ({ shape, layout: layOut(graph) }))
  if (laid.shape === shape) return laid.layout
  const layout = layOut(graph)
  setLaid({ shape, layout })
  return layout
}

/** The offset that centres what fits, and otherwise shows `wanted` without leaving the picture. */
function offset(frame: number, picture: number, wanted: number): number {
  if (picture <= frame - 2 * MARGIN) return (frame - picture) / 2
  return Math.min(MARGIN, Math.max(frame - MARGIN - picture, wanted))
}

function Canvas({ graph, units, drifted }: Props): ReactNode {
  const flow = useReactFlow()
  const frame = useRef<HTMLDivElement>(null)
  const layout = useLayout(graph)
  const [pointedAt, setPointedAt] = useState<string | null>(null)
  const [firstOpen] = useState(
    () => graph.groups.find(({ tasks }) => tasks.some(({ status }) => !isFinished(status)))?.id,
  )

  const nodes = useMemo(() => {
    const unitsById = new Map(units.map((unit) => [unit.id, unit]))
    return graph.groups.map((group): GroupNode => ({
      id: group.id,
      type: 'unit',
      position: layout.corners.get(group.id) ?? { x: 0, y: 0 },
      width: GROUP_WIDTH,
      height: groupHeight(group),
      data: {
        group,
        graph,
        drifted,
        unit: unitsById.get(group.tasks[0]?.unitId ?? ''),
      },
    }))
  }, [graph, units, drifted, layout])
  const edges = useMemo(() => {
    const left = (id: string): number => layout.corners.get(id)?.x ?? 0
    return graph.edges.flatMap(({ from, to, critical }, index): RoutedEdge[] => {
      const isPointedAt = pointedAt === from || pointedAt === to
      if (layout.isPacked && left(to) - left(from) > ROUND_WIDTH && !critical && !isPointedAt) return []
      const data = { critical, isPointedAt, crossings: layout.crossings[index] ?? [] }
      return [
        { id: `${from} ${to}`, type: 'routed', source: from, target: to, domAttributes: { 'aria-hidden': true }, data },
      ]
    })
  }, [graph, layout, pointedAt])

  useEffect(() => {
    const element = frame.current
    if (!element || !flow.viewportInitialized) return
    const observer = new ResizeObserver(() => {
      const { clientWidth: width, clientHeight: height } = element
      const tall = layout.height + CAPTION_HEIGHT
      const fitting = Math.min(1, (width - 2 * MARGIN) / layout.width, (height - 2 * MARGIN) / tall)
      const zoom = Math.max(READABLE_ZOOM, fitting)
      const next = layout.corners.get(firstOpen ?? '') ?? { x: 0, y: 0 }
      const x = offset(width, layout.width * zoom, 3 * MARGIN - next.x * zoom)
      const y = offset(height, tall * zoom, height * 0.7 - next.y * zoom) + CAPTION_HEIGHT * zoom
      void flow.setViewport({ x, y, zoom })
    })
    observer.observe(element)
    return () => observer.disconnect()
  }, [flow, layout, firstOpen])

  const rounds = Math.max(...graph.groups.map(({ round }) => round)) + 1
  return (
    <figure aria-label="Dependency graph" className="overflow-hidden rounded-lg border">
      <div
        ref={frame}
        className="bg-sunken"
        style={{ height: Math.min(MOST_HEIGHT, layout.height + CAPTION_HEIGHT + 2 * MARGIN) }}
      >
        <ReactFlow
          nodes={nodes}
          edges={edges}
          nodeTypes={NODE_TYPES}
          edgeTypes={EDGE_TYPES}
          onNodeMouseEnter={(_, { id }) => setPointedAt(id)}
          onNodeMouseLeave={() => setPointedAt(null)}
          minZoom={0.02}
          maxZoom={1.5}
          {...VIEW_ONLY_FLOW}
          zoomOnDoubleClick={false}
          panActivationKeyCode={null}
          deleteKeyCode={null}
          className="bg-transparent! [&_.react-flow\_\_attribution]:bg-sunken! [&_a]:text-muted!"
        >
          <ViewportPortal>
            {Array.from({ length: rounds }, (_, round) => (
              <p
                key={round}
                className="absolute text-xs whitespace-nowrap text-muted"
                style={{ left: round * ROUND_WIDTH + 2, top: -CAPTION_HEIGHT }}
              >
                Round {round + 1}
              </p>
            ))}
          </ViewportPortal>
        </ReactFlow>
      </div>
      <figcaption className="flex items-center gap-4 border-t py-1 pr-1 pl-3 text-xs text-muted">
        {graph.critical.size > 0 && (
          <span className="flex items-center gap-1.5">
            <Zap aria-hidden className="size-3 fill-current text-ink" />
            <span aria-hidden className="h-0.5 w-5 bg-ink" />
            Critical path: the longest chain of unfinished tasks
          </span>
        )}
        {layout.isPacked && graph.edges.length > 0 && <span>Point at a unit to see its lines that skip a round.</span>}
        {graph.edges.length === 0 && <span>No task waits for another.</span>}
        <span className="ml-auto flex">
          <IconButton label="Zoom out" icon={Minus} onClick={() => void flow.zoomOut()} />
          <IconButton label="Zoom in" icon={Plus} onClick={() => void flow.zoomIn()} />
          <IconButton
            label="Fit the graph"
            icon={Maximize}
            onClick={() => void flow.fitView({ maxZoom: 1, padding: '32px' })}
          />
        </span>
      </figcaption>
    </figure>
  )
}

export function DependencyGraph(props: Props): ReactNode {
  return (
    <ReactFlowProvider>
      <Canvas {...props} />
    </ReactFlowProvider>
  )
}
