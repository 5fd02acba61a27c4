import { expect, test } from 'vitest'
import { webhookBody } from './webhook-body'

test('a Slack message escapes what people typed, and cuts a long list short', () => {
  const member = { id: 'member', name: 'Member' }
  const item = { by: null, summary: 'asks\nA & B', waitsOn: [member], url: 'https://plans.example/inbox' }
  const plan = { key: 'K', title: '<!channel>', url: 'https://plans.example/K' }
  const { text } = JSON.parse(
    webhookBody('slack', { type: 'inbox.waiting', data: { plan, items: Array(12).fill(item) } }),
  )
  expect(text.split('\n')).toEqual([
    '<https://plans.example/K|K &lt;!channel&gt;>',
    ...Array(10).fill('For Member: Groundplan asks A &amp; B · <https://plans.example/inbox|Open>'),
    'and 2 more',
  ])
})
