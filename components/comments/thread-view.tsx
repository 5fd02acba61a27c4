import { Check, RotateCcw } from 'lucide-react'
import type { ReactNode } from 'react'
import { resolveThreadAction } from '@/app/w/[workspace]/plans/actions'
import { usePlan } from '@/components/plan/plan-context'
import { PLAN_VIEWS } from '@/components/plan/views'
import { Badge } from '@/components/ui/badge'
import { Button } from '@/components/ui/button'
import { CopyButton } from '@/components/ui/copy-button'
import { Link } from '@/components/ui/link'
import { paths } from '@/lib/client/paths'
import { TOAST_ON_ERROR, useAction } from '@/lib/client/use-action'
import { findSubject } from '@/lib/engine/comments/subject'
import { CommentItem } from './comment-item'
import { NewComment } from './composer'
import { isOpen, type Thread } from './threads-context'

function viewOfPart(part: string | undefined): string | undefined {
  if (part === 'delivery') return 'plan'
  return part === 'plan' ? undefined : PLAN_VIEWS.find((view) => view === part)
}

/** `alone` when its subject is not on screen beside it. */
export function ThreadView({ thread, alone = false }: { thread: Thread; alone?: boolean }): ReactNode {
  const { plan, workspace } = usePlan()
  const resolve = useAction(resolveThreadAction)
  const found = findSubject(plan, thread.subject)
  const about = found?.about ?? thread.about
  const page = paths.plan(workspace, plan.key, viewOfPart(found?.part))
  const open = isOpen(thread)

  function toggle(): void {
    resolve.mutate({ planId: plan.id, threadId: thread.id, resolved: open }, TOAST_ON_ERROR)
  }

  return (
    <div role="group" aria-label={`Thread on ${about}`} className="space-y-3">
      {alone && (
        <div className="flex items-start justify-between gap-2 border-l-2 border-line-strong pl-2 text-xs text-muted">
          <p className="line-clamp-3 wrap-anywhere">
            {found ? (
              <Link href={page} className="hover:text-ink hover:underline">
                {about}
              </Link>
            ) : (
              about
            )}
          </p>
          {!found && <Badge>removed</Badge>}
        </div>
      )}
      {about !== thread.about && (
        <p className="line-clamp-2 text-xs wrap-anywhere text-muted">It then read: {thread.about}</p>
      )}
      <ol className="space-y-3">
        {thread.comments.map((comment) => (
          <CommentItem key={comment.id} comment={comment} />
        ))}
      </ol>
      <NewComment to={{ threadId: thread.id }} label={open ? 'Reply' : 'Reply and reopen'} />
      <div className="-mt-1 -mb-1 -ml-2 flex flex-wrap items-center gap-1">
        <Button size="sm" variant="ghost" icon={open ? Check : RotateCcw} onClick={toggle}>
          {open ? 'Resolve' : 'Reopen'}
        </Button>
        <CopyButton size="sm" variant="ghost" text={`${window.location.origin}${page}?thread=${thread.id}`}>
          Copy link
        </CopyButton>
        {!open && <p className="ml-auto text-xs text-muted">Resolved by {thread.resolvedBy}</p>}
      </div>
    </div>
  )
}
