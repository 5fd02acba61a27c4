import http from 'node:http'
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client'
import { expect } from '@playwright/test'
import { paths } from '@/lib/client/paths'
import { EXPORT_PROBLEM } from '@/lib/grounding/testing/shop'
import { teamTest as test } from './harness/team-test'
import { expectAccessible } from './steps/accessibility'
import { expectPhase } from './steps/plans'

const AGENT = 'Agent (Owner’s token)'

test('an MCP client takes a request to a completed task, and only a teammate can open its gate', async ({
  page,
  pageOf,
  product,
  request,
  shop: _shop,
  team,
  workspace,
}) => {
  await page.goto(paths.settings(workspace, 'tokens'))
  await page.getByRole('button', { name: 'New token' }).click()
  await page.getByRole('textbox', { name: 'Name' }).fill('Agent')
  await expectAccessible(page)
  await page.keyboard.press('Enter')
  await expect(page.getByRole('textbox', { name: 'Token' })).toHaveValue(/^gp_/)
  const line = await page.getByRole('dialog').getByText('claude mcp add').innerText()
  const [, address, authorization] = / (http:\S+) --header "Authorization: (.+)"/.exec(line)!
  const headers = { Authorization: authorization! }
  await page.getByRole('button', { name: 'Done' }).click()

  const client = new Client({ name: 'test', version: '1' }, { versionNegotiation: { mode: 'auto' } })
  await client.connect(new StreamableHTTPClientTransport(new URL(address!), { requestInit: { headers } }))
  const attempt = (name: string, input: object) => client.callTool({ name, arguments: { ...input } })
  async function call(name: string, input: object) {
    const result = await attempt(name, input)
    expect(result.isError, JSON.stringify(result.content)).toBeFalsy()
    const answer = JSON.parse(result.content[0].text)
    return answer.next.step === 'wait' ? call('read_plan', { plan: answer.id }) : answer
  }

  let now = await call('create_plan', { request: EXPORT_PROBLEM })
  const plan = now.id
  expect(now.phase).toBe('develop')
  await page.goto(now.url)

  await test.step('its edit shows in the open page, and a path that the repository lacks blocks the last gate', async () => {
    const { id, version, files } = now.design.units[0]
    const name = 'Send a failed invoice export again'
    const withWrongPath = [...files, { path: 'src/export/queeu.ts', intent: 'modify' }]
    await call('edit_plan', { plan, title: name, units: [{ id, version, files: withWrongPath }] })
    await expect(page.getByRole('textbox', { name: /title/i }).first()).toHaveValue(name)
    now = await call('ground_plan', { plan })
    expect(now.next.message).toContain('Perhaps modify src/export/queue.ts')
    now = await call('advance_plan', { plan, from: now.phase })
    expect(now).toMatchObject({ phase: 'deliver', gates: [{}, {}, {}, { status: 'blocked' }] })
  })

  await test.step('asking for a skip opens nothing, and the token’s owner cannot approve it', async () => {
    now = await call('ask_for_skip', { plan, reason: 'Another branch adds that file.' })
    expect(now.next.step).toBe('person')
    expect((await attempt('advance_plan', { plan, from: 'deliver' })).isError).toBe(true)
    for (const name of ['create_tasks', 'claim_next_task']) expect((await attempt(name, { plan })).isError).toBe(true)
    await page.goto(now.url)
    await expect(page.getByText('Agent (your token) asked').first()).toBeVisible()
    await expect(page.getByRole('button', { name: /^Approve/ })).toHaveCount(0)
  })

  await test.step('a teammate approves in the browser, which ends the agent’s wait', async () => {
    const teammate = await pageOf(team.member)
    await teammate.goto(paths.inbox(workspace))
    await expect(teammate.getByRole('article')).toContainText(AGENT)
    const waiting = call('read_plan', { plan, wait: 50 })
    await teammate.getByRole('button', { name: 'Approve', exact: true }).click()
    expect((await waiting).next.step).toBe('create-tasks')
    await expectPhase(page, 'Tasks')
  })

  await test.step('its task shows as claimed, and then as completed, under the token’s name', async () => {
    await call('create_tasks', { plan })
    const task = await call('claim_next_task', { plan })
    const label = task.id.slice(plan.length + 1)
    await page.goto(paths.task(workspace, plan, label))
    await expect(page.getByRole('combobox', { name: 'Assignee' }).locator('option:checked')).toHaveText(AGENT)
    await call('report_progress', { plan, task: task.id, status: 'completed' })
    await expect(page.getByRole('dialog').getByRole('combobox', { name: 'Status' })).toHaveValue('completed')
    await page.goto(paths.audit(workspace))
    const entry = page.locator('tr, li').filter({ hasText: `marked ${label} as done` })
    await expect(entry.first()).toContainText(AGENT)
  })

  await test.step('the token works for REST too, until it is revoked', async () => {
    const manifest = () => request.get(`${product.url}/api/v1/plans/${plan}/manifest`, { headers })
    expect(await (await manifest()).json()).toMatchObject({ 'plan-id': plan })
    await page.goto(paths.settings(workspace, 'tokens'))
    await expect(page.getByRole('listitem').filter({ hasText: 'gp_…' })).toContainText('· used')
    await page.getByRole('button', { name: 'Revoke Agent' }).click()
    await page.getByRole('dialog').getByRole('button', { name: 'Revoke' }).click()
    await expect(page.getByText('No tokens yet')).toBeVisible()
    expect((await manifest()).status()).toBe(401)
    await expect(attempt('read_plan', { plan })).rejects.toThrow()
  })
})

test('a malformed address is refused, whatever route it is for', async ({ page, product, workspace }) => {
  const { cookies } = await page.context().storageState()
  const headers = { cookie: cookies.map(({ name, value }) => `${name}=${value}`).join('; ') }
  // Sent as written, which no browser would do.
  const statusOf = (path: string, method: string) =>
    new Promise((resolve, reject) => {
      http
        .request(product.url, { path, method, headers }, (response) => resolve(response.resume().statusCode))
        .on('error', reject)
        .end()
    })
  const routes = [
    '/api/v1/plans/X',
    '/api/read/X',
    '/api/plans/X/files',
    '/api/webhooks/repositories/X',
    '/api/X',
    '/apiX/v1/plans',
    '/%61pi/v1/plans/X',
    '/_next/static/X',
    '/_next/data/X/w/X.json',
    '/_next/image?url=X',
    '/api/events?workspace=X&plan=X',
    '/api/audit/export?workspace=X',
    '/api/read/members?input=X',
    '/w/X',
    `/w/${workspace}/plans/X`,
    `/w/${workspace}/repositories/X/file?path=X`,
    `/w/${workspace}/settings/repositories/X`,
  ]
  for (const route of routes) {
    for (const bad of ['100%', '%zz', '%00', '%E0%A4%A', '%ED%A0%80', '100%25', '%2500']) {
      for (const method of ['GET', 'POST']) {
        const path = route.replaceAll('X', bad)
        // With %25 it is well formed, and a page that has begun to stream says “not found” under a 200.
        const allowed = route.startsWith('/w/') && bad.includes('%25') ? /^(200|404)/ : /^4/
        expect.soft(String(await statusOf(path, method)), `${method} ${path}`).toMatch(allowed)
      }
    }
  }
  const answer = await page.request.get('/api/v1/plans/100%')
  expect([answer.status(), await answer.text()]).toEqual([400, expect.stringContaining('percent sign')])
})
