import { useState, type ReactNode } from 'react'
import { changeWebhookAction, createWebhookAction } from '@/app/w/[workspace]/settings/webhooks/actions'
import { CopyRow } from '@/components/repositories/copy-row'
import { useWorkspace } from '@/components/shell/use-workspace'
import { Button } from '@/components/ui/button'
import { Dialog, DialogActions } from '@/components/ui/dialog'
import { Field, Input, Select } from '@/components/ui/field'
import { Form } from '@/components/ui/form'
import { Notice } from '@/components/ui/notice'
import { useAction } from '@/lib/client/use-action'
import { INBOX_KINDS, INBOX_KIND_NAMES, type InboxKind } from '@/lib/engine/inbox/inbox-item'
import {
  formatOfUrl,
  WEBHOOK_FORMAT_NAMES,
  WEBHOOK_FORMATS,
  type WebhookFormat,
} from '@/lib/engine/webhooks/webhook-format'

const FORMAT_HINTS: Record<WebhookFormat, string> = {
  json: 'For a service of your own.',
  slack: 'For an incoming webhook of Slack, or of a chat that takes Slack’s form.',
  teams: 'For a Teams workflow that posts when a webhook request is received.',
  discord: 'For a webhook of a Discord channel.',
}

function KindChoice({ kinds, onChange }: { kinds: InboxKind[]; onChange: (kinds: InboxKind[]) => void }): ReactNode {
  return (
    <fieldset>
      <legend className="mb-1 font-medium">Send each new</legend>
      <div className="grid grid-cols-2 sm:grid-cols-3">
        {INBOX_KINDS.map((kind) => (
          <label key={kind} className="flex h-7 items-center gap-2">
            <input
              type="checkbox"
              className="size-4 accent-accent"
              checked={kinds.includes(kind)}
              onChange={({ target }) =>
                onChange(INBOX_KINDS.filter((each) => (each === kind ? target.checked : kinds.includes(each))))
              }
            />
            {INBOX_KIND_NAMES[kind]}
          </label>
        ))}
      </div>
    </fieldset>
  )
}

interface Choices {
  name: string
  format: WebhookFormat
  kinds: InboxKind[]
}

interface FormProps {
  stored?: Choices & { host: string }
  progress: { isPending: boolean; error: Error | null }
  onSubmit: (typed: Choices & { url: string }) => void
  onClose: () => void
}

function WebhookForm({ stored, progress, onSubmit, onClose }: FormProps): ReactNode {
  const [name, setName] = useState(stored?.name ?? '')
  const [url, setUrl] = useState('')
  const [chosen, setChosen] = useState(stored?.format)
  const [kinds, setKinds] = useState(stored?.kinds ?? [...INBOX_KINDS])
  const format = chosen ?? formatOfUrl(url)
  return (
    <Form className="space-y-4" onSubmit={() => onSubmit({ name, url, format, kinds })}>
      <Field label="Name" hint="To tell it from the others, such as by its channel.">
        {(control) => (
          <Input {...control} autoComplete="off" value={name} onChange={({ target }) => setName(target.value)} />
        )}
      </Field>
      <Field
        label="URL"
        hint={
          stored
            ? `Leave it empty to keep the one at ${stored.host}.`
            : 'Stored encrypted. Only its host is shown from then on.'
        }
      >
        {(control) => (
          <Input
            {...control}
            required={!stored}
            inputMode="url"
            autoComplete="off"
            placeholder="https://"
            value={url}
            onChange={({ target }) => setUrl(target.value)}
          />
        )}
      </Field>
      <Field label="Format" hint={FORMAT_HINTS[format]}>
        {(control) => (
          <Select
            {...control}
            value={format}
            onChange={({ target }) => setChosen(WEBHOOK_FORMATS.find((each) => each === target.value))}
          >
            {WEBHOOK_FORMATS.map((each) => (
              <option key={each} value={each}>
                {WEBHOOK_FORMAT_NAMES[each]}
              </option>
            ))}
          </Select>
        )}
      </Field>
      <KindChoice kinds={kinds} onChange={setKinds} />
      {progress.error && <Notice tone="bad">{progress.error.message}</Notice>}
      <DialogActions>
        <Button onClick={onClose}>Cancel</Button>
        <Button type="submit" variant="primary" busy={progress.isPending}>
          {stored ? 'Save' : 'Add'}
        </Button>
      </DialogActions>
    </Form>
  )
}

export function AddWebhookDialog({ onClose }: { onClose: () => void }): ReactNode {
  const { slug: workspace } = useWorkspace()
  const create = useAction(createWebhookAction)
  if (create.data) {
    return (
      <Dialog title="The webhook is added" onClose={onClose}>
        <CopyRow
          label="Signing secret"
          value={create.data.secret}
          hint="Copy it now: it is not shown again. A receiver uses it to verify deliveries; a chat does not need it."
        />
        <DialogActions>
          <Button variant="primary" onClick={onClose}>
            Done
          </Button>
        </DialogActions>
      </Dialog>
    )
  }
  return (
    <Dialog title="Add a webhook" onClose={onClose}>
      <WebhookForm progress={create} onSubmit={(typed) => create.mutate({ workspace, ...typed })} onClose={onClose} />
    </Dialog>
  )
}

export function EditWebhookDialog({
  webhook,
  onClose,
}: {
  webhook: Choices & { id: string; host: string }
  onClose: () => void
}): ReactNode {
  const change = useAction(changeWebhookAction)
  return (
    <Dialog title="Edit the webhook" onClose={onClose}>
      <WebhookForm
        stored={webhook}
        progress={change}
        onSubmit={(typed) => change.mutate({ webhookId: webhook.id, ...typed }, { onSuccess: onClose })}
        onClose={onClose}
      />
    </Dialog>
  )
}
