import { Pencil, Ticket } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { usePlan } from '@/components/plan/plan-context'
import { Button, buttonClass, IconButton } from '@/components/ui/button'
import { Field, Input } from '@/components/ui/field'
import { FormDialog } from '@/components/ui/form-dialog'
import { ticketName, ticketUrlSchema } from '@/lib/engine/hosts/ticket'
import { foremost, PullRequestBadges } from './pull-request-badges'

const LINK = { target: '_blank', rel: 'noreferrer', className: buttonClass({ variant: 'ghost', size: 'sm' }) }

function TicketDialog({ onClose }: { onClose: () => void }): ReactNode {
  const { plan, send } = usePlan()
  const [url, setUrl] = useState(plan.ticket?.url ?? '')
  const [error, setError] = useState<string>()
  function save(chosen: string | null): void {
    void send({ type: 'setTicket', url: chosen })
    onClose()
  }
  return (
    <FormDialog
      title="Link a ticket"
      description="The place where this change was asked for, in any tracker."
      submitLabel="Save"
      busy={false}
      otherAction={
        plan.ticket && (
          <Button variant="ghost" onClick={() => save(null)}>
            Remove the link
          </Button>
        )
      }
      onSubmit={() => {
        const parsed = ticketUrlSchema.safeParse(url)
        if (parsed.success) save(parsed.data)
        else setError(parsed.error.issues[0]?.message)
      }}
      onClose={onClose}
    >
      <Field label="The ticket’s address" error={error}>
        {(control) => (
          <Input {...control} inputMode="url" value={url} onChange={({ target }) => setUrl(target.value)} />
        )}
      </Field>
    </FormDialog>
  )
}

/** The plan's ticket and its foremost pull requests. */
export function PlanLinks(): ReactNode {
  const { plan, canEdit } = usePlan()
  const [isEditing, setEditing] = useState(false)
  const edit = (): void => setEditing(true)
  return (
    <>
      {plan.ticket ? (
        <span className="flex items-center">
          <a {...LINK} href={plan.ticket.url}>
            <Ticket aria-hidden className="size-3.5" />
            <span className="max-w-44 truncate">Ticket {ticketName(plan.ticket.url)}</span>
          </a>
          {canEdit && <IconButton label="Change the ticket" icon={Pencil} className="-ml-2 *:size-3" onClick={edit} />}
        </span>
      ) : (
        canEdit && (
          <Button size="sm" variant="ghost" icon={Ticket} onClick={edit}>
            Link a ticket
          </Button>
        )
      )}
      {foremost(plan.pullRequests).map((request) => (
        <a key={request.number} {...LINK} href={request.url} title={request.title}>
          <PullRequestBadges request={request} />
        </a>
      ))}
      {isEditing && <TicketDialog onClose={() => setEditing(false)} />}
    </>
  )
}
