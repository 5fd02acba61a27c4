import type { InboxKind } from '@/lib/engine/inbox/inbox-item'
import type { Person } from '@/lib/engine/plan/person'
import type { WebhookFormat } from '@/lib/engine/webhooks/webhook-format'
import type { Transaction } from '@/lib/server/core/database/client'
import { enqueue } from '@/lib/server/core/jobs'
import { discordMessage, slackMessage, teamsMessage, type Notice } from './chat-messages'

interface WaitingEvent {
  type: 'inbox.waiting'
  data: {
    workspace: string
    plan: { key: string; title: string; url: string }
    items: { kind: InboxKind; id: string; by: Person | null; summary: string; waitsOn: Person[]; url: string }[]
  }
}

type WebhookEvent = WaitingEvent | { type: 'webhook.test'; data: { by: Person } }

function noticeOf(event: WebhookEvent): Notice {
  if (event.type === 'webhook.test') {
    return { heading: { text: `${event.data.by.name} sent a test from Groundplan.` }, lines: [] }
  }
  const { plan, items } = event.data
  return {
    heading: { text: plan.title, link: { label: plan.key, url: plan.url } },
    lines: items.map(({ by, summary, waitsOn, url }) => {
      const people = waitsOn.map(({ name }) => name).join(', ') || 'nobody yet'
      return { text: `For ${people}: ${by?.name ?? 'Groundplan'} ${summary}`, link: { label: 'Open', url } }
    }),
  }
}

const BODIES: Record<WebhookFormat, (event: WebhookEvent) => object> = {
  json: (event) => ({ ...event, timestamp: new Date().toISOString() }),
  slack: (event) => slackMessage(noticeOf(event)),
  teams: (event) => teamsMessage(noticeOf(event)),
  discord: (event) => discordMessage(noticeOf(event)),
}

export function webhookBody(format: string, event: WebhookEvent): string {
  return JSON.stringify(BODIES[format as WebhookFormat](event))
}

export async function queueDelivery(
  tx: Transaction,
  webhook: { id: string; format: string },
  summary: string,
  event: WebhookEvent,
): Promise<void> {
  const { id: deliveryId } = await tx.webhookDelivery.create({
    data: { webhookId: webhook.id, summary, body: webhookBody(webhook.format, event) },
    select: { id: true },
  })
  await enqueue(tx, { name: 'deliver-webhook', deliveryId, attempt: 1 })
}
