import { useQueryState } from 'nuqs'
import { useEffect, useRef, type RefObject } from 'react'

const OUTLINE = { outlineStyle: 'solid', outlineWidth: '2px', outlineOffset: '4px' }

/** When a search result's link names this place, brings the element into view and outlines it for a moment. */
export function usePlace<Target extends HTMLElement>(
  place: string,
): { isAsked: boolean; ref: RefObject<Target | null> } {
  const isAsked = useQueryState('at')[0] === place
  const ref = useRef<Target>(null)
  useEffect(() => {
    if (!isAsked) return
    ref.current?.scrollIntoView({ block: 'start' })
    const frames = ['var(--color-accent)', 'transparent'].map((outlineColor) => ({ ...OUTLINE, outlineColor }))
    ref.current?.animate(frames, { duration: 2500, easing: 'ease-in' })
  }, [isAsked])
  return { isAsked, ref }
}
