import { diffChars } from 'diff'
import { useLayoutEffect, useRef, type SyntheticEvent } from 'react'

const MOST_EDITS = 500

function moved(offset: number, before: string, after: string): number {
  let [from, to] = [0, 0]
  for (const { value, added, removed } of diffChars(before, after, { maxEditLength: MOST_EDITS }) ?? []) {
    if (!added && from + value.length >= offset) return removed ? to : to + offset - from
    if (!added) from += value.length
    if (!removed) to += value.length
  }
  return Math.min(offset, after.length)
}

/**
 * Keeps the caret between the same letters when a teammate's change arrives in the text, where the browser would throw it
 * to the end. Call the answer whenever the text or its selection changes.
 */
export function useSteadyCaret(text: string): (event: SyntheticEvent<HTMLTextAreaElement>) => void {
  const last = useRef<{ field: HTMLTextAreaElement; text: string; range: [number, number] } | null>(null)
  useLayoutEffect(() => {
    const seen = last.current
    if (!seen || seen.text === text || seen.field !== document.activeElement) return
    const [start = 0, end = 0] = seen.range.map((offset) => moved(offset, seen.text, text))
    seen.field.setSelectionRange(start, end)
    last.current = { field: seen.field, text, range: [start, end] }
  }, [text])
  return ({ currentTarget: field }) => {
    last.current = { field, text: field.value, range: [field.selectionStart, field.selectionEnd] }
  }
}
