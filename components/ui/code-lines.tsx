'use client'

import { clsx } from 'clsx'
import { useMemo, type ReactNode } from 'react'
import { markRanges, tokenize } from './tokenize'

/** Numbered, coloured lines of a file. Each row has `data-line`, to scroll to. */
export function CodeLines({
  path,
  lines,
  startLine = 1,
  highlights = [],
  cited,
  className,
}: {
  path: string
  lines: string[]
  startLine?: number
  /** Words to mark: `line` is a line number of the file, `from` and `to` are offsets in it. */
  highlights?: { line: number; from: number; to: number }[]
  /** A first and last line to set off. */
  cited?: [number, number]
  className?: string
}): ReactNode {
  const rows = useMemo(() => tokenize(path, lines, startLine > 1), [path, lines, startLine])
  return (
    <pre
      tabIndex={0}
      className={clsx('overflow-x-auto bg-sunken py-1.5 font-mono text-xs [tab-size:2] -outline-offset-2', className)}
    >
      <code className="block w-max min-w-full">
        {rows.map((tokens, index) => {
          const line = startLine + index
          const isCited = cited && line >= cited[0] && line <= cited[1]
          const marks = highlights.filter((highlight) => highlight.line === line)
          return (
            <span
              key={line}
              data-line={line}
              className={clsx('block border-l-2 pr-3', isCited ? 'border-accent bg-accent-soft' : 'border-transparent')}
            >
              <span aria-hidden className="inline-block w-11 pr-3 text-right text-muted select-none">
                {line}
              </span>
              {markRanges(tokens, marks).map(({ text, className: colour, marked }, position) =>
                marked ? (
                  <mark key={position} className="rounded-xs bg-mark text-ink">
                    {text}
                  </mark>
                ) : (
                  <span key={position} className={colour}>
                    {text}
                  </span>
                ),
              )}
            </span>
          )
        })}
      </code>
    </pre>
  )
}
