import type { UseQueryResult } from '@tanstack/react-query'
import { Ticket, X } from 'lucide-react'
import type { ReactNode } from 'react'
import type { ReadOutput } from '@/app/api/read/reads'
import { Button, IconButton } from '@/components/ui/button'
import { Skeleton } from '@/components/ui/loading'
import { Notice } from '@/components/ui/notice'
import { useRead } from '@/lib/client/use-read'
import { useSettled } from '@/lib/client/use-settled'
import { pointsToTicket, ticketName } from '@/lib/engine/hosts/ticket'
import type { Refused } from '@/lib/engine/refusal'

/** The issue that a request points to, if it is only an address or a number. */
export function useIssue(
  repositoryId: string | undefined,
  request: string,
): UseQueryResult<ReadOutput<'issue'>, Refused> {
  const reference = request.trim()
  const enabled = useSettled(reference) === reference && repositoryId !== undefined && pointsToTicket(reference)
  return useRead(
    'issue',
    { repositoryId: repositoryId ?? '', reference: pointsToTicket(reference) ? reference : '' },
    { enabled },
  )
}

interface Props {
  found: ReturnType<typeof useIssue>
  request: string
  /** Empty while the plan has none. */
  ticket: string
  onChange: (changed: { request: string; ticket: string }) => void
}

/** Under a request that is only an address or a number: the issue that it means, or what else can be done with it. */
export function IssuePreview({ found: { data, error }, request, ticket, onChange }: Props): ReactNode {
  if (!pointsToTicket(request)) {
    if (!ticket) return null
    return (
      <p className="flex items-center gap-1.5 text-xs text-muted">
        <Ticket aria-hidden className="size-3.5" /> The plan will link to the ticket {ticketName(ticket)}.
        <IconButton label="Leave the ticket out" icon={X} onClick={() => onChange({ request, ticket: '' })} />
      </p>
    )
  }
  if (error) return <Notice tone="warn">{error.message}</Notice>
  if (!data) return <Skeleton label="Reading the issue" />
  const { issue } = data
  if (!issue) {
    const keep = (
      <Button size="sm" onClick={() => onChange({ request: '', ticket: request.trim() })}>
        Keep it as the ticket
      </Button>
    )
    return (
      <Notice actions={keep}>
        Groundplan reads only the issues of this repository’s code host. Keep this address as the plan’s ticket, and
        then paste its text here.
      </Notice>
    )
  }
  const edit = (
    <Button size="sm" onClick={() => onChange({ request: issue.request, ticket: issue.url })}>
      Edit the text first
    </Button>
  )
  return (
    <Notice title={`The issue ${ticketName(issue.url)} will be the request`} actions={edit}>
      <p className="line-clamp-6 whitespace-pre-line">{issue.request}</p>
    </Notice>
  )
}
