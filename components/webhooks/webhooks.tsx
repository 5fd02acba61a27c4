'use client'

import { Plus, Webhook } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { useWorkspace } from '@/components/shell/use-workspace'
import { Button } from '@/components/ui/button'
import { EmptyState } from '@/components/ui/empty-state'
import { Section } from '@/components/ui/section'
import { useLoaded, useRead } from '@/lib/client/use-read'
import { roleAllows } from '@/lib/engine/roles'
import { WebhookCard } from './webhook-card'
import { AddWebhookDialog } from './webhook-dialogs'

const WATCH_MS = 1_000

function WebhookList(): ReactNode {
  const { slug: workspace } = useWorkspace()
  const webhooks = useLoaded('webhooks', { workspace })
  const [isAdding, setAdding] = useState(false)
  // Attempts wake no browser, so the list watches for them while any is due.
  const anyPending = webhooks.some(({ deliveries }) => deliveries.some(({ status }) => status === 'pending'))
  useRead('webhooks', { workspace }, { refetchInterval: anyPending && WATCH_MS })
  return (
    <Section
      title="Outgoing webhooks"
      actions={
        <Button size="sm" variant="primary" icon={Plus} onClick={() => setAdding(true)}>
          Add a webhook
        </Button>
      }
    >
      {webhooks.length === 0 && (
        <EmptyState icon={Webhook} title="No webhooks yet">
          Tell Slack, Teams, Discord or a service of your own, whenever something starts to wait on someone.
        </EmptyState>
      )}
      {webhooks.map((webhook) => (
        <WebhookCard key={webhook.id} webhook={webhook} />
      ))}
      {isAdding && <AddWebhookDialog onClose={() => setAdding(false)} />}
    </Section>
  )
}

export function Webhooks(): ReactNode {
  if (roleAllows(useWorkspace().role, 'admin')) return <WebhookList />
  return (
    <EmptyState icon={Webhook} title="Admins set up webhooks">
      They tell a chat or another service when something waits on someone. Ask an admin to add one.
    </EmptyState>
  )
}
