import { ChevronDown, ChevronRight } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { Button } from '@/components/ui/button'
import { Skeleton } from '@/components/ui/loading'
import { ReadFailure } from '@/components/ui/read-failure'
import { subjectKey, WHOLE_PLAN, type Subject } from '@/lib/engine/comments/subject'
import { NewComment } from './composer'
import { ThreadView } from './thread-view'
import { isOpen, useThreads, type Thread } from './threads-context'

/** Stands in for threads that have not loaded. */
export function ThreadsPending(): ReactNode {
  const { error, retry } = useThreads()
  return error ? <ReadFailure error={error} onRetry={retry} /> : <Skeleton label="Loading the comments" rows={3} />
}

/** The threads on one subject or, without one, on everything in the plan. */
export function ThreadList({ subject }: { subject?: Subject }): ReactNode {
  const { all, bySubject } = useThreads()
  const [showResolved, setShowResolved] = useState(false)
  if (!all) return <ThreadsPending />
  const threads = subject ? (bySubject.get(subjectKey(subject)) ?? []) : all
  const resolved = threads.filter((thread) => !isOpen(thread))
  const boxed = (thread: Thread): ReactNode => (
    <div key={thread.id} className="rounded-lg border p-3">
      <ThreadView thread={thread} alone={!subject} />
    </div>
  )
  const label = threads.some(isOpen) ? 'Start another thread' : 'Add a comment'
  return (
    <div className="space-y-3">
      {!subject && <NewComment to={WHOLE_PLAN} label="Comment on the whole plan" />}
      {!subject && threads.length === 0 && (
        <p className="text-muted">
          No comments yet. Each section, unit, criterion, match and task has a button for them.
        </p>
      )}
      {threads.filter(isOpen).map(boxed)}
      {subject && <NewComment to={subject} label={label} />}
      {resolved.length > 0 && (
        <Button
          size="sm"
          variant="ghost"
          icon={showResolved ? ChevronDown : ChevronRight}
          aria-expanded={showResolved}
          onClick={() => setShowResolved(!showResolved)}
        >
          {resolved.length} resolved
        </Button>
      )}
      {showResolved && resolved.map(boxed)}
    </div>
  )
}
