import { afterAll, expect, vi } from 'vitest'
import { after, makePlan } from '@/lib/engine/testing/make-plan'
import type { Database } from '@/lib/server/core/database/client'
import { startSearchServer } from '@/lib/server/providers/testing/search-server'
import { test } from '@/lib/server/testing/database'
import { searchWeb } from './search-web'
import { storeShopPlan } from './testing/stored-plan'

const server = await startSearchServer()
vi.stubEnv('GROUNDPLAN_SEARXNG_URL', server.url)
afterAll(() => server.stop())

async function asked(db: Database) {
  const plan = after(makePlan('define'), { type: 'searchWeb', area: 'payments', query: 'Stripe integration' })
  const { current } = await storeShopPlan(db, plan)
  return async () => {
    await searchWeb(db, { name: 'search-web', planId: plan.id, searchId: plan.research.searches[0].id })
    return (await current()).research.searches[0]
  }
}

test('a query is put to the provider once, and its results are kept in the Research', async ({ db }) => {
  const run = await asked(db)
  await run()
  expect((await run()).results.map(({ title }) => title)).toEqual(['Accept a payment', 'Receive events'])
  expect(server.requests.map(({ url }) => url.searchParams.get('q'))).toEqual(['Stripe integration'])
})

test('a provider that refuses says why, and what to do', async ({ db }) => {
  server.instead = (response) => response.writeHead(429).end()
  expect((await (await asked(db))()).failure).toBe('SearXNG is limiting requests. Wait a little, then search again.')
})
