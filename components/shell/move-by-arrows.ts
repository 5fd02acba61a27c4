import type { KeyboardEvent } from 'react'

const STEPS: Record<string, number> = { ArrowDown: 1, j: 1, ArrowUp: -1, k: -1 }

/** Up and down, or K and J, move the focus between the controls of a page that have the same `data-arrows`. */
export function moveByArrows(event: KeyboardEvent<HTMLElement>): void {
  const { target, currentTarget: page } = event
  const step = STEPS[event.key]
  if (!step || event.metaKey || event.ctrlKey || event.altKey || event.shiftKey) return
  if (!(target instanceof HTMLElement) || !target.dataset.arrows) return
  const peers = [...page.querySelectorAll<HTMLElement>(`[data-arrows="${target.dataset.arrows}"]:not(:disabled)`)]
  const next = peers.includes(target) ? peers[peers.indexOf(target) + step] : undefined
  if (!next) return
  event.preventDefault()
  next.focus()
}
