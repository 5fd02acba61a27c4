import type { ReactNode } from 'react'
import { Button } from './button'
import { Notice } from './notice'

export function ReadFailure({ error, onRetry }: { error: Error; onRetry?: () => unknown }): ReactNode {
  return (
    <Notice
      tone="bad"
      actions={
        onRetry && (
          <Button size="sm" onClick={() => onRetry()}>
            Try again
          </Button>
        )
      }
    >
      {error.message}
    </Notice>
  )
}
