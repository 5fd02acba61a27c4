import type { WaitKind } from '@/lib/engine/inbox/wait'
import type { Person } from '@/lib/engine/plan/plan'

const LINES_IN_SLACK = 10

interface WaitingEvent {
  type: 'inbox.waiting'
  data: {
    workspace: string
    plan: { key: string; title: string; url: string }
    items: { kind: WaitKind; id: string; by: Person | null; summary: string; waitsOn: Person[]; url: string }[]
  }
}

export type WebhookEvent = WaitingEvent | { type: 'webhook.test'; data: { by: Person } }

/** Slack reads `<…>` as a link or as a call to the whole channel. */
function escaped(text: string): string {
  return text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;').replace(/\s+/g, ' ')
}

function slackText(event: WebhookEvent): string {
  if (event.type === 'webhook.test') return `${escaped(event.data.by.name)} sent a test from Groundplan.`
  const { plan, items } = event.data
  const lines = items.slice(0, LINES_IN_SLACK).map(({ by, summary, waitsOn, url }) => {
    const people = waitsOn.map(({ name }) => name).join(', ') || 'nobody yet'
    return `${escaped(`For ${people}: ${by?.name ?? 'Groundplan'} ${summary}`)} · <${url}|Open>`
  })
  const rest = items.length - lines.length
  return [`<${plan.url}|${plan.key} ${escaped(plan.title)}>`, ...lines, ...(rest > 0 ? [`and ${rest} more`] : [])].join(
    '\n',
  )
}

export function webhookBody(format: string, event: WebhookEvent): string {
  return JSON.stringify(
    format === 'slack' ? { text: slackText(event) } : { ...event, timestamp: new Date().toISOString() },
  )
}
