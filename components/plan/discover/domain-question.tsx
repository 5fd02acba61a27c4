import { useState, type ReactNode } from 'react'
import { usePlan } from '@/components/plan/plan-context'
import { Button } from '@/components/ui/button'
import { Notice } from '@/components/ui/notice'
import { ReasonDialog } from '@/components/ui/reason-dialog'
import { asksAboutDomain } from '@/lib/engine/discover/scope-commands'

export function DomainQuestion(): ReactNode {
  const { plan, canEdit, send } = usePlan()
  const [aborting, setAborting] = useState(false)
  if (!canEdit || !asksAboutDomain(plan)) return null
  return (
    <Notice
      tone="warn"
      title="This does not look like a software change"
      actions={
        <>
          <Button size="sm" onClick={() => void send({ type: 'answerDomain', answer: 'go-on' })}>
            Go on with generic guidance
          </Button>
          <Button size="sm" onClick={() => setAborting(true)}>
            Abort…
          </Button>
          <Button size="sm" variant="ghost" onClick={() => void send({ type: 'answerDomain', answer: 'is-software' })}>
            It is about software
          </Button>
        </>
      }
    >
      Groundplan drafts from the repository and checks against it, so it will have little to say about this.
      {aborting && (
        <ReasonDialog
          title="Abort this plan"
          description="Nothing is deleted, and it can be reopened."
          initial="It is not a software change."
          submitLabel="Abort"
          onSubmit={(reason) => send({ type: 'end', as: 'abandoned', reason }, { quiet: true })}
          onClose={() => setAborting(false)}
        />
      )}
    </Notice>
  )
}
