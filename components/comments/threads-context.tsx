'use client'

import { createContext, use, useMemo, type ReactNode } from 'react'
import type { ReadOutput } from '@/app/api/read/reads'
import { useWorkspace } from '@/components/shell/use-workspace'
import { useRead } from '@/lib/client/use-read'
import { subjectKey } from '@/lib/engine/comments/subject'

export type Thread = ReadOutput<'threads'>[number]

interface Threads {
  /** Undefined until they have loaded. */
  all: Thread[] | undefined
  bySubject: Map<string, Thread[]>
  openCount: number
  error: Error | null
  retry: () => unknown
}

export const ThreadsContext = createContext<Threads | null>(null)

export function isOpen(thread: Thread): boolean {
  return thread.resolvedBy === null
}

/** One query for a whole plan, which can have a thousand subjects on screen. */
export function ThreadsProvider({ planKey, children }: { planKey: string; children: ReactNode }): ReactNode {
  const { slug: workspace } = useWorkspace()
  const { data: all, error, refetch: retry } = useRead('threads', { workspace, key: planKey })
  const value = useMemo((): Threads => {
    const bySubject = new Map<string, Thread[]>()
    for (const thread of all ?? []) {
      const key = subjectKey(thread.subject)
      bySubject.set(key, [...(bySubject.get(key) ?? []), thread])
    }
    return { all, bySubject, openCount: all?.filter(isOpen).length ?? 0, error, retry }
  }, [all, error, retry])
  return <ThreadsContext value={value}>{children}</ThreadsContext>
}

export function useThreads(): Threads {
  const value = use(ThreadsContext)
  if (!value) throw new Error('useThreads needs a ThreadsProvider above it.')
  return value
}
