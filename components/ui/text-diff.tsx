import { clsx } from 'clsx'
import { structuredPatch } from 'diff'
import type { ReactNode } from 'react'

const LINE_LOOKS: Record<string, string> = { '+': 'bg-good-soft', '-': 'bg-bad-soft' }

/** The changed lines of two texts, with a few around them. */
export function TextDiff({ before, after }: { before: string; after: string }): ReactNode {
  const { hunks } = structuredPatch('', '', before && `${before}\n`, after && `${after}\n`, '', '', { context: 3 })
  if (hunks.length === 0) return <p className="text-muted">The texts are the same.</p>
  return (
    <div className="divide-y overflow-hidden rounded-md border bg-sunken font-mono text-xs">
      {hunks.map((hunk) => (
        <div key={hunk.oldStart} className="py-1">
          {hunk.lines.map((line, index) => (
            <div key={index} className={clsx('flex gap-2 px-2', LINE_LOOKS[line.charAt(0)])}>
              <span className="w-2 shrink-0 whitespace-pre select-none">{line.charAt(0)}</span>
              <span className="min-w-0 wrap-anywhere whitespace-pre-wrap">{line.slice(1)}</span>
            </div>
          ))}
        </div>
      ))}
    </div>
  )
}
