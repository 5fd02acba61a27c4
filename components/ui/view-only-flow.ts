import type { ReactFlowProps } from '@xyflow/react'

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
