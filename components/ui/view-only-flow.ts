import type { ReactFlowProps } from '@xyflow/react'

/** Below this a graph's text cannot be read, so a large one opens on a part of itself instead of fitted. */
export const READABLE_ZOOM = 0.85

/** A graph to look at: nothing in it can be moved or selected, and the wheel still scrolls the page. */
export const VIEW_ONLY_FLOW = {
  nodesDraggable: false,
  nodesConnectable: false,
  nodesFocusable: false,
  edgesFocusable: false,
  elementsSelectable: false,
  zoomOnScroll: false,
  preventScrolling: false,
} satisfies ReactFlowProps
