import { useState, type ReactNode } from 'react'
import { toast } from 'sonner'
import { CardLayout, type CardProps } from '@/components/inbox/card-layout'
import { usePlan } from '@/components/plan/plan-context'
import { Button } from '@/components/ui/button'
import { Field, Input } from '@/components/ui/field'
import { Notice } from '@/components/ui/notice'
import { useIsSending, useKeptText } from '@/lib/client/use-kept-text'
import { unitLabel } from '@/lib/engine/artifacts/design'
import type { Plan } from '@/lib/engine/plan/plan'
import { homeOf, waitingWork } from '@/lib/engine/tasks/proposed-work'
import type { ProposedWork } from '@/lib/engine/tasks/task'
import { TickedText } from './task-marks'

function consequenceOf(plan: Plan, proposal: ProposedWork): string {
  const home = homeOf(plan, proposal)
  const { signOff } = plan.reviewing
  return [
    home ? `Accepting adds it to ${unitLabel(home)}.` : 'Accepting adds it as a unit of its own.',
    plan.phase === 'complete' && 'Tasks wait while the plan is checked again.',
    signOff?.isVoid === false && `${signOff.by.name}’s sign-off will no longer apply.`,
  ]
    .filter(Boolean)
    .join(' ')
}

function Proposal({ proposal }: { proposal: ProposedWork }): ReactNode {
  const { plan, canEdit, send } = usePlan()
  const { id: proposalId, criterion, reason, files } = proposal
  const keptAs = `proposed-work:${plan.id}:${proposalId}`
  const [note, setNote] = useKeptText(keptAs)
  const isSending = useIsSending(keptAs)
  const [error, setError] = useState<string | null>(null)

  async function decide(accept: boolean): Promise<void> {
    const refusal = await send({ type: 'decideProposedWork', proposalId, accept, note }, { keptAs, quiet: true })
    setError(refusal?.message ?? null)
    if (!refusal) toast.success(accept ? 'Accepted. The criterion is in the plan.' : 'Declined.')
  }

  return (
    <div className="max-w-2xl space-y-3">
      <p className="font-medium wrap-anywhere">
        <TickedText text={criterion} />
      </p>
      <blockquote className="border-l-2 pl-3 wrap-anywhere whitespace-pre-wrap">
        <TickedText text={reason} />
      </blockquote>
      {files.length > 0 && (
        <ul aria-label="Files" className="space-y-1 text-xs">
          {files.map(({ path, intent }, index) => (
            <li key={index} className="flex gap-2">
              <span className="w-12 shrink-0 text-muted capitalize">{intent}</span>
              <span className="font-mono wrap-anywhere">{path}</span>
            </li>
          ))}
        </ul>
      )}
      {canEdit && (
        <>
          <Field label="Note for the agent" error={error}>
            {(control) => <Input {...control} value={note} onChange={({ target }) => setNote(target.value)} />}
          </Field>
          <div className="flex flex-wrap items-center gap-2">
            <Button variant="primary" disabled={isSending} onClick={() => void decide(true)}>
              Accept
            </Button>
            <Button disabled={isSending} onClick={() => void decide(false)}>
              Decline
            </Button>
            <p className="text-xs text-muted">{consequenceOf(plan, proposal)}</p>
          </div>
        </>
      )}
    </div>
  )
}

export function ProposedWorkCard({ id }: CardProps): ReactNode {
  const proposal = waitingWork(usePlan().plan).find((each) => each.id === id)
  if (!proposal) return null
  return (
    <CardLayout>
      <Proposal proposal={proposal} />
    </CardLayout>
  )
}

export function ProposedWorkNotices(): ReactNode {
  const { plan } = usePlan()
  if (plan.status !== 'open') return null
  return waitingWork(plan).map((proposal) => (
    <Notice key={proposal.id} title={`${proposal.by.name} proposes a new criterion`}>
      <Proposal proposal={proposal} />
    </Notice>
  ))
}
