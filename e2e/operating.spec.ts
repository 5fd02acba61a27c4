import { existsSync } from 'node:fs'
import { expect } from '@playwright/test'
import { EXPORT_PROBLEM } from '@/lib/grounding/testing/shop'
import { ensureDatabase } from '@/lib/server/core/database/administration'
import { shopTest as test } from './harness/shop-test'
import { launcherTest } from './harness/test'
import { makeOwner } from './steps/accounts'
import { continueTo, startPlan } from './steps/plans'
import { connectFolder } from './steps/repositories'

const METRICS_TOKEN = 'a-token-for-the-scraper'

test('a running team is backed up, and goes on in an outside database with its parts apart', async ({
  page,
  request,
  product,
  createProduct,
  shop,
}, testInfo) => {
  const workspace = await makeOwner(page, product.setupLink)
  await connectFolder(page, workspace, shop.dir)
  await startPlan(page, workspace, EXPORT_PROBLEM)
  const DATABASE_URL = await ensureDatabase(product.database.url, 'outside')
  const web = await createProduct({ DATABASE_URL, GROUNDPLAN_METRICS_TOKEN: METRICS_TOKEN })
  const scrape = (token: string) =>
    request.get(`${web.url}/api/metrics`, { headers: { Authorization: `Bearer ${token}` } })

  await test.step('the backup carries the plan, the session and the secret', async () => {
    const file = testInfo.outputPath('team.backup')
    expect(product.run('backup', file)).toMatchObject({ status: 0 })
    expect(product.run('restore', file)).toEqual({ status: 1, output: expect.stringContaining('already running') })
    expect(web.run('restore', file)).toMatchObject({ status: 0 })
    web.flags = ['--only', 'web']
    await web.start()
    await page.goto(page.url().replace(product.url, web.url))
    await expect(page.getByRole('textbox', { name: 'Problem' })).toHaveValue(/invoice export/)
  })

  await test.step('the doctor and the metrics miss the worker, until one starts and rebuilds its clone', async () => {
    expect(web.run('doctor')).toEqual({ status: 1, output: expect.stringContaining('with no worker') })
    expect((await scrape('a-guess')).status()).toBe(401)
    expect(await (await scrape(METRICS_TOKEN)).text()).toContain('groundplan_workers 0')
    const worker = await createProduct({ DATABASE_URL, GROUNDPLAN_DATA_DIR: web.dataDir })
    worker.flags = ['--only', 'worker']
    await worker.start()
    await continueTo(page, 'Research')
    await expect(page.getByRole('region', { name: 'Patterns' })).toContainText('src/export/')
    expect(await (await scrape(METRICS_TOKEN)).text()).toMatch(/_count\{route="action",status="200"\} \d[^]*_workers 1/)
    expect(JSON.parse(web.run('doctor', '--json').output)).toMatchObject({ ok: true })
  })

  await test.step('a request is logged with its id, and never with a token', async () => {
    const response = await request.get('/invite/a-secret-token', { headers: { 'X-Request-Id': 'from-the-proxy' } })
    expect(response.headers()['x-request-id']).toBe('from-the-proxy')
    await expect.poll(() => product.log).toContain('"requestId":"from-the-proxy","method":"GET","route":"page"')
    const lines = product.log.split('\n').filter((line) => line.startsWith('{'))
    expect(lines.map((line) => JSON.parse(line).requestId).filter(Boolean).length).toBeGreaterThan(10)
    expect(lines.join()).not.toMatch(new RegExp(`a-secret-token|${product.setupLink.split('/').at(-1)}`))
    expect((await request.get('/api/metrics')).status()).toBe(404)
    expect((await request.get(`/w/${workspace}/plans/%E0%A4%A`)).status()).toBe(404)
  })

  await test.step('a proxy may keep its connections, and change the host', async () => {
    expect((await request.get('/api/health')).headers()['keep-alive']).toBe('timeout=620')
    await page.route('**/*', (route) =>
      route.continue({ headers: { ...route.request().headers(), 'x-forwarded-host': 'upstream' } }),
    )
    await startPlan(page, workspace, EXPORT_PROBLEM)
  })

  await test.step('markup that reached a page could run no script', async () => {
    const blocked = await page.evaluate(
      () =>
        new Promise((resolve) => {
          document.addEventListener('securitypolicyviolation', (event) => resolve(event.violatedDirective))
          document.body.insertAdjacentHTML('beforeend', '<img src="data:," onerror="document.title = 1">')
        }),
    )
    expect(blocked).toBe('script-src-attr')
  })

  await test.step('a web server that is stopped ends its live streams properly', async () => {
    const cookie = (await page.context().cookies()).map(({ name, value }) => `${name}=${value}`).join('; ')
    const stream = await fetch(`${web.url}/api/events?workspace=${workspace}`, { headers: { cookie } })
    const [sent, exitCode] = await Promise.all([stream.text(), web.stop()])
    expect([sent, exitCode]).toEqual([expect.stringContaining('"topic":"workspace"'), 0])
  })
})

launcherTest('the doctor names every broken thing at once, and creates nothing', async ({ createProduct }) => {
  const product = await createProduct({
    DATABASE_URL: 'mysql://someone:hunter2@127.0.0.1/plans',
    GROUNDPLAN_FETCH_MINUTES: 'often',
    GROUNDPLAN_SECERT: 'misspelt',
    PATH: '',
  })
  const { status, output } = product.run('doctor')
  expect(status).toBe(1)
  expect(output).toMatch(
    /problem +settings[^]*GROUNDPLAN_FETCH_MINUTES[^]*problem +git[^]*warning +ssh[^]*problem +database/,
  )
  expect(output).toContain('Did you mean GROUNDPLAN_SECRET?')
  expect(output).not.toContain('hunter2')
  expect(existsSync(product.dataDir)).toBe(false)
})
