import { useState, type ReactNode } from 'react'
import { addCommentAction } from '@/app/w/[workspace]/plans/actions'
import { usePlan } from '@/components/plan/plan-context'
import { Button } from '@/components/ui/button'
import { Form } from '@/components/ui/form'
import { newId } from '@/lib/client/new-id'
import { useAction } from '@/lib/client/use-action'
import { useKeptText } from '@/lib/client/use-kept-text'
import { subjectKey, type Subject } from '@/lib/engine/comments/subject'
import { isBlank } from '@/lib/engine/limits'
import { MentionTextarea } from './mention-textarea'

interface ComposerProps {
  /** Where its draft is kept across a reload. */
  draftKey: string
  label: string
  submitLabel: string
  autoFocus?: boolean
  progress: { isPending: boolean; error: Error | null }
  onSubmit: (text: string) => Promise<unknown>
  /** Called once the text is sent or given up. With it comes a Cancel button. */
  onDone?: () => void
}

export function Composer({
  draftKey,
  label,
  submitLabel,
  autoFocus,
  progress,
  onSubmit,
  onDone,
}: ComposerProps): ReactNode {
  const [text, setText] = useKeptText(draftKey)
  function finish(): void {
    setText('')
    onDone?.()
  }
  return (
    <Form
      className="space-y-2"
      onSubmit={() => {
        // The form shows a refusal, and keeps the text.
        if (!isBlank(text) && !progress.isPending) onSubmit(text).then(finish, () => undefined)
      }}
    >
      <MentionTextarea
        aria-label={label}
        placeholder={`${label}… @ to mention`}
        autoFocus={autoFocus}
        readOnly={progress.isPending}
        rows={1}
        className="min-h-8! resize-none!"
        value={text}
        onText={setText}
      />
      {progress.error && (
        <p role="alert" className="text-xs text-bad">
          {progress.error.message}
        </p>
      )}
      {(text !== '' || onDone) && (
        <div className="flex justify-end gap-2">
          {onDone && (
            <Button size="sm" variant="ghost" onClick={finish}>
              Cancel
            </Button>
          )}
          <Button type="submit" size="sm" variant="primary" busy={progress.isPending} disabled={isBlank(text)}>
            {submitLabel}
          </Button>
        </div>
      )}
    </Form>
  )
}

/** Starts a thread on a subject, or replies in one. */
export function NewComment({ to, label }: { to: Subject | { threadId: string }; label: string }): ReactNode {
  const { plan, me } = usePlan()
  const add = useAction(addCommentAction)
  // It stays the same across tries, so that one whose answer was lost is not posted twice.
  const [commentId, setCommentId] = useState(newId)
  const renew = (): void => setCommentId(newId())
  const isReply = 'threadId' in to
  return (
    <Composer
      draftKey={`comment:${me.id}:${plan.id}:${isReply ? to.threadId : subjectKey(to)}`}
      label={label}
      submitLabel={isReply ? 'Reply' : 'Comment'}
      progress={add}
      onSubmit={(text) =>
        add.mutateAsync(
          { planId: plan.id, commentId, to, text },
          { onSuccess: renew, onError: ({ refusal }) => refusal.code === 'conflict' && renew() },
        )
      }
    />
  )
}
