import { Pencil, Send, Trash2 } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { toast } from 'sonner'
import type { ReadOutput } from '@/app/api/read/reads'
import { removeWebhookAction, sendTestDeliveryAction } from '@/app/w/[workspace]/settings/webhooks/actions'
import { Badge } from '@/components/ui/badge'
import { Button, IconButton } from '@/components/ui/button'
import { ConfirmDialog } from '@/components/ui/confirm-dialog'
import { Notice } from '@/components/ui/notice'
import { Time } from '@/components/ui/time'
import { useAction } from '@/lib/client/use-action'
import { countOf } from '@/lib/text/wording'
import { INBOX_KINDS, INBOX_KIND_NAMES } from '@/lib/engine/inbox/inbox-item'
import { WEBHOOK_FORMAT_NAMES } from '@/lib/engine/webhooks/webhook-format'
import { EditWebhookDialog } from './webhook-dialogs'

type Webhook = ReadOutput<'webhooks'>[number]
type Delivery = Webhook['deliveries'][number]

function Status({ delivery: { status, attempts } }: { delivery: Delivery }): ReactNode {
  if (status === 'delivered') return <Badge tone="good">Delivered</Badge>
  if (status === 'failed') return <Badge tone="bad">Failed</Badge>
  return attempts === 0 ? <Badge>Queued</Badge> : <Badge tone="warn">Retrying</Badge>
}

function DeliveryRow({ delivery }: { delivery: Delivery }): ReactNode {
  const { summary, outcome, attempts, retryAt, at } = delivery
  return (
    <li className="flex items-start gap-3 border-t px-4 py-2">
      <span className="flex w-18 shrink-0">
        <Status delivery={delivery} />
      </span>
      <p className="min-w-0 flex-1 wrap-anywhere">
        <span className="mr-1">{summary}</span>{' '}
        <span className="text-xs text-muted">
          {outcome} {attempts > 1 && `${countOf(attempts, 'attempt')}.`}{' '}
          {retryAt && (
            <>
              Next try: <Time at={retryAt} exact />
            </>
          )}
        </span>
      </p>
      <Time at={at} className="shrink-0 pt-0.5 text-xs text-muted" />
    </li>
  )
}

export function WebhookCard({ webhook }: { webhook: Webhook }): ReactNode {
  const { id: webhookId, name, host, format, kinds, isStopped, deliveries } = webhook
  const [isEditing, setEditing] = useState(false)
  const [isRemoving, setRemoving] = useState(false)
  const test = useAction(sendTestDeliveryAction)
  const remove = useAction(removeWebhookAction)
  const sends =
    kinds.length === INBOX_KINDS.length ? 'Everything' : kinds.map((kind) => INBOX_KIND_NAMES[kind]).join(', ')
  return (
    <article aria-label={`Webhook ${name}`} className="rounded-lg border">
      <div className="flex items-center gap-2 py-3 pr-3 pl-4">
        <div className="min-w-0 flex-1">
          <h3 className="truncate font-medium">{name}</h3>
          <p className="text-xs wrap-anywhere text-muted">
            {WEBHOOK_FORMAT_NAMES[format]} to {host} · {sends}
          </p>
        </div>
        <Button
          size="sm"
          icon={Send}
          busy={test.isPending}
          onClick={() => test.mutate({ webhookId }, { onError: ({ message }) => toast.error(message) })}
        >
          Send a test
        </Button>
        <IconButton label="Edit the webhook" icon={Pencil} onClick={() => setEditing(true)} />
        <IconButton label="Remove the webhook" icon={Trash2} onClick={() => setRemoving(true)} />
      </div>
      {isStopped && (
        <div className="px-4 pb-3">
          <Notice tone="warn">
            Stopped, because the receiver said that it is gone. A new URL starts it again, as does a test that arrives.
          </Notice>
        </div>
      )}
      <ul aria-label="Recent deliveries">
        {deliveries.length === 0 && <li className="border-t px-4 py-2 text-muted">Nothing sent yet.</li>}
        {deliveries.map((delivery) => (
          <DeliveryRow key={delivery.id} delivery={delivery} />
        ))}
      </ul>
      {isEditing && <EditWebhookDialog webhook={webhook} onClose={() => setEditing(false)} />}
      {isRemoving && (
        <ConfirmDialog
          title={`Remove the webhook “${name}”?`}
          description="Deliveries that still wait are dropped, and its secret is forgotten."
          confirmLabel="Remove"
          progress={remove}
          onConfirm={() => remove.mutate({ webhookId })}
          onClose={() => setRemoving(false)}
        />
      )}
    </article>
  )
}
