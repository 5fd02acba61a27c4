import { Pencil, Trash2 } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { deleteCommentAction } from '@/app/w/[workspace]/plans/actions'
import { usePlan } from '@/components/plan/plan-context'
import { Avatar } from '@/components/ui/avatar'
import { Button, IconButton } from '@/components/ui/button'
import { Markdown } from '@/components/ui/markdown'
import { Time } from '@/components/ui/time'
import { useAction } from '@/lib/client/use-action'
import { useKeptText } from '@/lib/client/use-kept-text'
import { withBoldMentions } from '@/lib/engine/comments/mentions'
import { Composer } from './composer'
import type { Thread } from './threads-context'
import { useMembers } from './use-members'

const QUIET = 'group-focus-within/comment:opacity-100 group-hover/comment:opacity-100 pointer-fine:opacity-0'

function ConfirmDeletion({ commentId, onCancel }: { commentId: string; onCancel: () => void }): ReactNode {
  const { plan } = usePlan()
  const remove = useAction(deleteCommentAction)
  return (
    <div className="mt-1 flex flex-wrap items-center gap-2">
      <p role="alert" className="mr-auto text-xs text-bad">
        {remove.error?.message ?? 'Delete this comment for good?'}
      </p>
      <Button size="sm" variant="ghost" autoFocus onClick={onCancel}>
        Keep
      </Button>
      <Button
        size="sm"
        variant="danger"
        busy={remove.isPending}
        onClick={() => remove.mutate({ planId: plan.id, commentId })}
      >
        Delete
      </Button>
    </div>
  )
}

export function CommentItem({ comment }: { comment: Thread['comments'][number] }): ReactNode {
  const { id: commentId, author, text, at, edited } = comment
  const { plan, me } = usePlan()
  const members = useMembers()
  const keptAs = `comment:${plan.id}:edit:${commentId}`
  const [kept, setKept] = useKeptText(keptAs)
  const [chosen, setDoing] = useState<'editing' | 'deleting' | null>(null)
  const doing = kept === '' ? chosen : 'editing'

  function startEditing(): void {
    setKept(text)
    setDoing('editing')
  }

  return (
    <li className="group/comment flex gap-2">
      <Avatar name={author.name} />
      <div className="min-w-0 flex-1">
        <div className="flex h-6 items-center gap-2">
          <span className="truncate font-medium">{author.name}</span>
          <span className="mr-auto text-xs whitespace-nowrap text-muted">
            <Time at={at} />
            {edited && ' · edited'}
          </span>
          {author.id === me.id && doing === null && (
            <span className="flex">
              <IconButton label="Edit the comment" icon={Pencil} className={QUIET} onClick={startEditing} />
              <IconButton
                label="Delete the comment"
                icon={Trash2}
                className={QUIET}
                onClick={() => setDoing('deleting')}
              />
            </span>
          )}
        </div>
        {doing === 'editing' ? (
          <Composer
            keptAs={keptAs}
            label="Your comment"
            submitLabel="Save"
            autoFocus
            changeOf={(changed) => ({ type: 'editComment', commentId, text: changed })}
            onDone={() => setDoing(null)}
          />
        ) : (
          <Markdown text={withBoldMentions(text, members)} className="wrap-anywhere [&_p]:whitespace-pre-line" />
        )}
        {doing === 'deleting' && <ConfirmDeletion commentId={commentId} onCancel={() => setDoing(null)} />}
      </div>
    </li>
  )
}
