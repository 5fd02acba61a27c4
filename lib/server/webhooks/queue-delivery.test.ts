import fc from 'fast-check'
import { expect, test } from 'vitest'
import { formatOfUrl } from '@/lib/engine/webhooks/webhook-format'
import { webhookBody } from './queue-delivery'

const TYPED = '@everyone <@1> <at>All</at> **bold** [here](https://other.example) {{DATE(2027-01-04T10:00:00Z)}}'

function messageIn(format, { title = 'Title', summary = 'asks', count = 1 }) {
  const member = { id: 'member', name: 'Member' }
  const item = { by: null, summary, waitsOn: [member], url: 'https://plans.example/inbox' }
  const plan = { key: 'K', title, url: 'https://plans.example/K' }
  return JSON.parse(webhookBody(format, { type: 'inbox.waiting', data: { plan, items: Array(count).fill(item) } }))
}

test('a Slack message escapes what people typed, and cuts a long list short', () => {
  const { text } = messageIn('slack', { title: '<!channel> @all', summary: 'asks\nA & B', count: 12 })
  expect(text.split('\n')).toEqual([
    '<https://plans.example/K|K &lt;!channel&gt; @\u200Ball>',
    ...Array(10).fill('For Member: Groundplan asks A &amp; B · <https://plans.example/inbox|Open>'),
    'and 2 more',
  ])
})

test('a Discord message allows no mention, and escapes what people typed', () => {
  expect(messageIn('discord', { title: '@everyone <@1>', summary: '**asks**\n[here](https://a.example)' })).toEqual({
    content: [
      String.raw`[K](<https://plans.example/K>) \@everyone \<\@1\>`,
      String.raw`For Member\: Groundplan \*\*asks\*\* \[here\]\(https\://a.example\) · [Open](<https://plans.example/inbox>)`,
    ].join('\n'),
    allowed_mentions: { parse: [] },
    flags: 4,
  })
})

test('a Teams card is one Adaptive Card, with what people typed only in runs of plain text', () => {
  const { type, attachments } = messageIn('teams', { title: TYPED, summary: TYPED })
  expect([type, attachments]).toMatchObject([
    'message',
    [{ contentType: 'application/vnd.microsoft.card.adaptive', content: { type: 'AdaptiveCard', version: '1.2' } }],
  ])
  const { body, ...rest } = attachments[0].content
  expect(Object.keys(rest)).toEqual(['$schema', 'type', 'version'])
  const shown = TYPED.replace('{{', '{\u200B{')
  const run = (text, url?) => ({ type: 'TextRun', text, ...(url && { selectAction: { type: 'Action.OpenUrl', url } }) })
  expect(body).toMatchObject([
    { type: 'RichTextBlock', inlines: [run('K', 'https://plans.example/K'), run(` ${shown}`)] },
    {
      type: 'RichTextBlock',
      inlines: [run(`For Member: Groundplan ${shown}`), run(' · '), run('Open', 'https://plans.example/inbox')],
    },
  ])
})

test('whatever was typed, a message fits Discord’s 2,000 characters and Teams’s 28 kB, and tells what it left out', () => {
  const text = fc.string({ unit: fc.constantFrom('*', '🧭', 'a', '\n', '"'), maxLength: 900, size: 'max' })
  fc.assert(
    fc.property(fc.record({ title: text, summary: text, count: fc.integer({ min: 1, max: 30 }) }), (typed) => {
      const { content } = messageIn('discord', typed)
      expect(content.length).toBeLessThanOrEqual(2_000)
      expect(content.split('[Open]').length - 1 + Number(/and (\d+) more$/.exec(content)?.[1] ?? 0)).toBe(typed.count)
      expect(Buffer.byteLength(JSON.stringify(messageIn('teams', typed)))).toBeLessThan(28_000)
    }),
    { seed: 1 },
  )
})

test.each([
  ['https://hooks.slack.com/services/T/B/x', 'slack'],
  ['https://prod-1.westus.logic.azure.com:443/workflows/1/triggers/manual', 'teams'],
  ['https://default1.2.environment.api.powerplatform.com/powerautomate/automations', 'teams'],
  ['https://discord.com/api/webhooks/1/x', 'discord'],
  ['https://discord.com/api/webhooks/1/x/slack', 'slack'],
  ['https://hooks.example/plans', 'json'],
])('%s suggests the format %s', (url, format) => {
  expect(formatOfUrl(url)).toBe(format)
})
