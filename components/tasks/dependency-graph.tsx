'use client'

import '@xyflow/react/dist/base.css'
import { ReactFlow, ReactFlowProvider, useReactFlow, ViewportPortal } from '@xyflow/react'
import { Maximize, Minus, Plus, X, Zap } from 'lucide-react'
import { useQueryState } from 'nuqs'
import { useEffect, useMemo, useRef, useState, type ReactNode } from 'react'
import { Button, IconButton } from '@/components/ui/button'
import { Segmented } from '@/components/ui/segmented'
import { READABLE_ZOOM, VIEW_ONLY_FLOW } from '@/components/ui/view-only-flow'
import type { Unit } from '@/lib/engine/artifacts/design'
import { isFinished, type Task } from '@/lib/engine/tasks/task'
import { COLUMN_GAP, groupHeight, groupWidth, layOut, shapeOf, type GraphLayout } from './graph-layout'
import { cardFrame, EDGE_TYPES, NODE_TYPES, type GroupNode, type RoutedEdge } from './graph-parts'
import { neighboursPicture, wholePicture, type Picture } from './graph-picture'
import { MOST_UNFOLDED_TASKS, taskLabelled, type TaskFacts } from './task-facts'
import { useTaskAddress } from './task-address'

const MARGIN = 20
const CAPTION_HEIGHT = 26
const MOST_HEIGHT = 460
const MOST_HEIGHT_IN_FOCUS = 640
const SHAPES = [
  { value: 'tasks', label: 'Tasks' },
  { value: 'units', label: 'Units' },
] as const

interface Props {
  facts: TaskFacts
  units: Unit[]
}

interface Laid {
  shape: string
  layout: GraphLayout
  /** The group that a picture too large for the frame shows first. */
  opensAt: string | undefined
}

function useLayout(picture: Picture, focusId: string | undefined): Laid {
  const shape = shapeOf(picture)
  const lay = (): Laid => {
    const isWanted = ({ id, status }: Task): boolean => (focusId === undefined ? !isFinished(status) : id === focusId)
    return { shape, layout: layOut(picture), opensAt: picture.groups.find(({ tasks }) => tasks.some(isWanted))?.id }
  }
  const [laid, setLaid] = useState(lay)
  if (laid.shape === shape) return laid
  const next = lay()
  setLaid(next)
  return next
}

/** The offset that centres what fits, and otherwise shows `wanted` without leaving the picture. */
function offset(frame: number, picture: number, wanted: number): number {
  if (picture <= frame - 2 * MARGIN) return (frame - picture) / 2
  return Math.min(MARGIN, Math.max(frame - MARGIN - picture, wanted))
}

function Canvas({ facts, units }: Props): ReactNode {
  const { setAddress } = useTaskAddress()
  const { graph, tasks } = facts
  const focus = taskLabelled(tasks, useQueryState('focus')[0])
  const [asked] = useQueryState('graph')
  const isLarge = tasks.length > MOST_UNFOLDED_TASKS && tasks.some(({ unitId }) => unitId !== null)
  const shape = SHAPES.find(({ value }) => value === asked)?.value ?? (isLarge ? 'units' : 'tasks')
  const picture = useMemo(
    () => (focus ? neighboursPicture(graph, focus) : wholePicture(graph, shape === 'units')),
    [graph, focus, shape],
  )
  const cardWidth = groupWidth(picture.isFolded)
  const focusId = focus?.id
  const flow = useReactFlow()
  const frame = useRef<HTMLDivElement>(null)
  const { layout, opensAt } = useLayout(picture, focusId)
  const [pointedAt, setPointedAt] = useState<string | null>(null)

  useEffect(() => {
    if (focusId !== undefined) frame.current?.scrollIntoView({ block: 'nearest' })
  }, [focusId])

  const nodes = useMemo(() => {
    const unitsById = new Map(units.map((unit) => [unit.id, unit]))
    return picture.groups.map((group): GroupNode => ({
      id: group.id,
      type: picture.isFolded ? 'folded' : 'unit',
      position: layout.corners.get(group.id) ?? { x: 0, y: 0 },
      ...cardFrame(cardWidth, groupHeight(group, picture.isFolded)),
      data: {
        group,
        facts,
        focusId,
        unit: unitsById.get(group.tasks[0]?.unitId ?? ''),
      },
    }))
  }, [picture, cardWidth, units, facts, focusId, layout])
  const edges = useMemo(() => {
    const left = (id: string): number => layout.corners.get(id)?.x ?? 0
    return picture.edges.flatMap(({ from, to, critical }, index): RoutedEdge[] => {
      const isPointedAt = pointedAt === from || pointedAt === to
      if (layout.isPacked && left(to) - left(from) > cardWidth + COLUMN_GAP && !critical && !isPointedAt) return []
      const data = { critical, isPointedAt, cardWidth, crossings: layout.crossings[index] ?? [] }
      return [
        { id: `${from} ${to}`, type: 'routed', source: from, target: to, domAttributes: { 'aria-hidden': true }, data },
      ]
    })
  }, [picture, cardWidth, layout, pointedAt])

  useEffect(() => {
    const element = frame.current
    if (!element || !flow.viewportInitialized) return
    const observer = new ResizeObserver(() => {
      const { clientWidth: width, clientHeight: height } = element
      const tall = layout.height + CAPTION_HEIGHT
      const fitting = Math.min(1, (width - 2 * MARGIN) / layout.width, (height - 2 * MARGIN) / tall)
      const zoom = Math.max(READABLE_ZOOM, fitting)
      const next = layout.corners.get(opensAt ?? '') ?? { x: 0, y: 0 }
      const x = offset(width, layout.width * zoom, 3 * MARGIN - next.x * zoom)
      const y = offset(height, tall * zoom, height * 0.7 - next.y * zoom) + CAPTION_HEIGHT * zoom
      void flow.setViewport({ x, y, zoom })
    })
    observer.observe(element)
    return () => observer.disconnect()
  }, [flow, layout, opensAt])

  return (
    <figure aria-label="Dependency graph" className="overflow-hidden rounded-lg border">
      <div
        ref={frame}
        className="bg-sunken"
        style={{
          height: Math.min(focus ? MOST_HEIGHT_IN_FOCUS : MOST_HEIGHT, layout.height + CAPTION_HEIGHT + 2 * MARGIN),
        }}
      >
        <ReactFlow
          nodes={nodes}
          edges={edges}
          nodeTypes={NODE_TYPES}
          edgeTypes={EDGE_TYPES}
          onNodeMouseEnter={(_, { id }) => setPointedAt(id)}
          onNodeMouseLeave={() => setPointedAt(null)}
          onlyRenderVisibleElements={layout.isPacked}
          minZoom={0.02}
          maxZoom={1.5}
          {...VIEW_ONLY_FLOW}
          zoomOnDoubleClick={false}
          panActivationKeyCode={null}
          deleteKeyCode={null}
          className="bg-transparent! [&_.react-flow\_\_attribution]:bg-sunken! [&_a]:text-muted!"
        >
          <ViewportPortal>
            {picture.columns.map((name, round) => (
              <p
                key={round}
                className="absolute text-xs whitespace-nowrap text-muted"
                style={{ left: round * (cardWidth + COLUMN_GAP) + 2, top: -CAPTION_HEIGHT }}
              >
                {name}
              </p>
            ))}
          </ViewportPortal>
        </ReactFlow>
      </div>
      <figcaption className="flex flex-wrap items-center gap-x-4 border-t p-1 text-xs text-muted">
        {focus ? (
          <Button size="sm" icon={X} onClick={() => setAddress({ focus: null })}>
            Show the whole graph
          </Button>
        ) : (
          <Segmented label="Draw" value={shape} options={SHAPES} onChange={(value) => setAddress({ graph: value })} />
        )}
        {graph.critical.size > 0 && (
          <span className="flex items-center gap-1.5">
            <Zap aria-hidden className="size-3 fill-current text-ink" />
            <span aria-hidden className="h-0.5 w-5 bg-ink" />
            Critical path: the longest chain of unfinished tasks
          </span>
        )}
        {layout.isPacked && !focus && graph.edges.length > 0 && (
          <span className="max-xl:hidden">Point at a unit to see all its lines.</span>
        )}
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
