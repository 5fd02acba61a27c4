import type { ReactNode } from 'react'
import { Button } from '@/components/ui/button'
import { Notice } from '@/components/ui/notice'

export function LoadFailure({ message, onRetry }: { message: string; onRetry?: () => void }): ReactNode {
  const retry = onRetry && (
    <Button size="sm" onClick={onRetry}>
      Try again
    </Button>
  )
  return (
    <Notice tone="bad" actions={retry}>
      {message}
    </Notice>
  )
}
