import { clsx } from 'clsx'
import type { ReactNode } from 'react'
import type { Match } from './match-link'

export function MatchLine({ match, className }: { match: Match | null; className?: string }): ReactNode {
  if (!match) return null
  return (
    <p className={clsx('text-xs wrap-anywhere text-muted', className)}>
      <span className="font-medium">{match.label}: </span>
      {match.snippet.map(({ text, isMatch }, index) =>
        isMatch ? (
          <mark key={index} className="rounded-xs bg-mark text-ink">
            {text}
          </mark>
        ) : (
          text.replaceAll('`', '')
        ),
      )}
    </p>
  )
}
