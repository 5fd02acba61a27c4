import { useState, type ReactNode } from 'react'
import { usePlan } from '@/components/plan/plan-context'
import { Button } from '@/components/ui/button'
import { Notice } from '@/components/ui/notice'
import { ReasonDialog } from '@/components/ui/reason-dialog'
import { asksAboutDomain } from '@/lib/engine/discover/scope-commands'

export function DomainQuestion(): ReactNode {
  const { plan, canEdit, send } = usePlan()
  const [aborting, setAbandoning] = useState(false)
  if (!canEdit || !asksAboutDomain(plan)) return null
  return (
    <Notice
      tone="warn"
      title="This does not look like a software change"
      actions={
        <>
          <Button size="sm" onClick={() => void send({ type: 'answerDomain', answer: 'go-on' })}>
            Plan it anyway
          </Button>
          <Button size="sm" onClick={() => setAbandoning(true)}>
            Abandon…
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
          title="Abandon this plan"
          description="Nothing is deleted, and it can be reopened."
          initial="It is not a software change."
          submitLabel="Abandon"
          onSubmit={(reason) => send({ type: 'end', as: 'abandoned', reason }, { quiet: true })}
          onClose={() => setAbandoning(false)}
        />
      )}
    </Notice>
  )
}
