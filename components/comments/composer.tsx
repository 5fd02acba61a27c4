import { useState, type ReactNode } from 'react'
import { toast } from 'sonner'
import { usePlan } from '@/components/plan/plan-context'
import { Button } from '@/components/ui/button'
import { Form } from '@/components/ui/form'
import type { CommentChange } from '@/lib/client/outbox/entry'
import { useIsSending, useKeptText } from '@/lib/client/use-kept-text'
import { subjectKey, type Subject } from '@/lib/engine/comments/subject'
import { isBlank } from '@/lib/engine/limits'
import { MentionTextarea } from './mention-textarea'
import { useMentionWarnings } from './use-members'

interface ComposerProps {
  /** The text's key in the outbox. */
  keptAs: string
  label: string
  submitLabel: string
  autoFocus?: boolean
  changeOf: (text: string) => CommentChange
  /** Called once the text is sent or given up. With it comes a Cancel button. */
  onDone?: () => void
}

/** The buttons appear with the first letter, which may be at the foot of a panel. */
function revealWhileTyping(buttons: HTMLElement | null): void {
  if (buttons?.closest('form')?.contains(document.activeElement)) buttons.scrollIntoView({ block: 'nearest' })
}

export function Composer({ keptAs, label, submitLabel, autoFocus, changeOf, onDone }: ComposerProps): ReactNode {
  const [text, setText] = useKeptText(keptAs)
  const { send } = usePlan()
  const isSending = useIsSending(keptAs)
  const [error, setError] = useState<string | null>(null)
  const warnings = useMentionWarnings(text)
  function finish(): void {
    setText('')
    onDone?.()
  }
  async function submit(): Promise<void> {
    if (isBlank(text) || isSending) return
    const refusal = await send(changeOf(text), { keptAs, quiet: true })
    setError(refusal?.message ?? null)
    if (refusal) return
    if (warnings.length > 0)
      toast.warning(warnings.join(' '), { description: 'The comment is saved. Edit it to mention someone.' })
    onDone?.()
  }
  return (
    <Form className="space-y-2" onSubmit={submit}>
      <MentionTextarea
        aria-label={label}
        placeholder={`${label}… @ to mention`}
        autoFocus={autoFocus}
        readOnly={isSending}
        rows={1}
        className="min-h-8! resize-none!"
        value={text}
        onText={setText}
      />
      {error && (
        <p role="alert" className="text-xs text-bad">
          {error}
        </p>
      )}
      {(text !== '' || onDone) && (
        <div ref={revealWhileTyping} className="flex scroll-mb-2 justify-end gap-2">
          {onDone && (
            <Button size="sm" variant="ghost" onClick={finish}>
              Cancel
            </Button>
          )}
          <Button type="submit" size="sm" variant="primary" busy={isSending} disabled={isBlank(text)}>
            {submitLabel}
          </Button>
        </div>
      )}
    </Form>
  )
}

/** Starts a thread on a subject, or replies in one. */
export function NewComment({ to, label }: { to: Subject | { threadId: string }; label: string }): ReactNode {
  const { plan } = usePlan()
  const isReply = 'threadId' in to
  return (
    <Composer
      keptAs={`comment:${plan.id}:${isReply ? to.threadId : subjectKey(to)}`}
      label={label}
      submitLabel={isReply ? 'Reply' : 'Comment'}
      changeOf={(text) => ({ type: 'addComment', to, text })}
    />
  )
}
