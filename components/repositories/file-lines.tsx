'use client'

import { useEffect, useMemo, useRef, useState, type ReactNode } from 'react'
import { Button } from '@/components/ui/button'
import { CodeLines } from '@/components/ui/code-lines'
import { Notice } from '@/components/ui/notice'
import { countOf, formatCount } from '@/lib/text/wording'

/** Lines shown on each side of the cited ones, and added by each press: a browser labours over tens of thousands. */
const STEP = 2_000
const LINES_ABOVE_CITED = 6

export function FileLines({
  path,
  lines,
  cited,
}: {
  path: string
  lines: string[]
  cited?: [number, number]
}): ReactNode {
  const firstCited = cited && cited[0] <= lines.length ? cited[0] : undefined
  const [from, setFrom] = useState(Math.max(0, (firstCited ?? 0) - STEP))
  const [to, setTo] = useState((firstCited ?? 0) + STEP)
  const shown = useMemo(() => lines.slice(from, to), [lines, from, to])
  const box = useRef<HTMLDivElement>(null)

  useEffect(() => {
    if (firstCited === undefined || firstCited <= LINES_ABOVE_CITED) return
    box.current?.querySelector(`[data-line="${firstCited - LINES_ABOVE_CITED}"]`)?.scrollIntoView({ inline: 'start' })
  }, [firstCited])

  return (
    <div ref={box} className="flex-1 bg-sunken [&_[data-line]]:scroll-mt-20">
      {cited && firstCited === undefined && (
        <Notice tone="warn" className="m-3">
          The link points at line {formatCount(cited[0])}, but this file has {countOf(lines.length, 'line')}.
        </Notice>
      )}
      {from > 0 && (
        <Button size="sm" className="m-3" onClick={() => setFrom(Math.max(0, from - STEP))}>
          Show earlier lines
        </Button>
      )}
      <CodeLines path={path} lines={shown} startLine={from + 1} cited={cited} />
      {to < lines.length && (
        <Button size="sm" className="m-3" onClick={() => setTo(to + STEP)}>
          Show later lines
        </Button>
      )}
    </div>
  )
}
