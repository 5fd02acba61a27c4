import type { ReactNode } from 'react'
import { useRead } from '@/lib/client/use-read'
import { useWorkspace } from './use-workspace'

export function InboxCount(): ReactNode {
  const waiting = useRead('inboxCount', { workspace: useWorkspace().slug }).data ?? 0
  if (waiting === 0) return null
  return (
    <span className="ml-auto rounded-full bg-accent px-1.5 text-xs text-on-accent tabular-nums">
      {waiting}
      <span className="sr-only"> waiting</span>
    </span>
  )
}
