import { expect } from '@playwright/test'
import { paths } from '@/lib/client/paths'
import { EXPORT_PROBLEM } from '@/lib/grounding/testing/shop'
import { makeToken } from '@/lib/server/tokens/testing/make-token'
import { PHONE, teamTest as test } from './harness/team-test'
import { expectAccessible } from './steps/accessibility'
import { artifact } from './steps/plans'

const RULE = 'Never use setInterval: wait between tries.'

test('the approach reaches the signer and the agent, and work that the agent finds is accepted or declined', async ({
  db,
  page,
  pageOf,
  request,
  shop,
  team,
  workspace,
}) => {
  const headers = { Authorization: `Bearer ${(await makeToken(db, team.owner, workspace)).secret}` }
  async function api(route: string, data?: object) {
    const [method, path] = route.split(' ')
    const response = await request.fetch(`/api/v1${path}`, { method, headers, data })
    expect(response.ok(), await response.text()).toBe(true)
    return response.json()
  }
  const wait = 50
  await db.repository.update({ where: { id: shop.id }, data: { gatePolicy: { signOff: 'always' } } })
  const manifest = '{ "name": "shop", "scripts": { "test": "vitest" } }'
  const pushed = await shop.commit({ 'AGENTS.md': 'Use tabs.\n', 'package.json': manifest }, 'Add rules for agents')
  expect(await api('POST /repositories/shop/fetch', { wait })).toMatchObject({ commit: pushed, fetching: false })
  const found = await api(`GET /search/code?text=${encodeURIComponent(EXPORT_PROBLEM)}`)
  expect(found.commits[0].subject).toContain('Retry a failed invoice export')

  let plan = await api('POST /plans', { request: EXPORT_PROBLEM, mode: 'autopilot', pace: 'full', wait })
  const at = `/plans/${plan.id}`
  const advance = async () => (plan = await api(`POST ${at}/advance`, { from: plan.phase, wait }))
  while (plan.phase !== 'develop') await advance()
  const design = {
    version: plan.design.version,
    approach: RULE,
    alternatives: [{ name: 'Retry by hand', tradeOff: 'Slow.' }],
  }
  await api(`PATCH ${at}`, { design })
  while (plan.next.step !== 'person') await advance()

  const signer = await pageOf(team.member)
  async function signOff() {
    await signer.goto(paths.inbox(workspace))
    await expect(signer.getByRole('group', { name: 'The text to review' })).toBeVisible()
    await signer.getByRole('button', { name: 'Sign off', exact: true }).click()
    await expect(signer.getByText('Signed off.')).toBeVisible()
  }

  await test.step('the signer sees it first, on the plan’s page and in the inbox', async () => {
    await signer.goto(plan.url)
    await expect(artifact(signer, 'Plan').getByRole('region', { name: 'Approach' })).toContainText(RULE)
    await signer.goto(paths.inbox(workspace))
    await expect(signer.getByRole('group', { name: 'The text to review' })).toContainText(RULE)
    await signOff()
  })

  await test.step('the task has it, with the repository’s rules and its test’s command', async () => {
    await api(`POST ${at}/tasks`)
    const { brief } = await api(`POST ${at}/claims`)
    for (const text of [RULE, '`AGENTS.md`', 'npx vitest run src/export/']) expect(brief).toContain(text)
    await page.goto(paths.task(workspace, plan.id, 'T01'))
    for (const text of [RULE, 'npx vitest run src/export/']) await expect(page.getByRole('dialog')).toContainText(text)
  })

  await test.step('one proposal is declined on the plan’s page', async () => {
    await api(`POST ${at}/proposed-work`, {
      task: 'T01',
      criterion: 'Old exports are deleted',
      reason: 'They pile up.',
    })
    await page.goto(plan.url)
    await page.getByLabel('Note for the agent').fill('Another plan does that.')
    await expectAccessible(page)
    await page.getByRole('button', { name: 'Decline' }).click()
    await expect(page.getByText('proposes a new criterion')).toBeHidden()
  })

  await test.step('another is accepted in the inbox, on a phone, and becomes a task', async () => {
    const files = [{ path: 'src/export/retry.ts', intent: 'modify' }]
    const criterion = 'A failed invoice export is retried at most three times'
    await api(`POST ${at}/proposed-work`, {
      task: 'T01',
      criterion,
      reason: 'A broken invoice is retried for ever.',
      files,
    })
    const phone = await pageOf(team.owner, PHONE)
    await phone.goto(paths.inbox(workspace))
    await expect(phone.getByRole('article')).toContainText('Member’s sign-off will no longer apply.')
    await expectAccessible(phone)
    await phone.getByRole('button', { name: 'Accept' }).click()
    await expect(phone.getByText('Accepted.')).toBeVisible()
    await expect.poll(async () => (await api(`GET ${at}`)).signOff.status, { timeout: 60_000 }).toBe('waiting')
    await signOff()
    const { items } = await api(`GET ${at}/proposed-work`)
    expect(items).toMatchObject([{ decision: { note: 'Another plan does that.' } }, { status: 'accepted' }])
    expect(await api(`GET ${at}/tasks/${items[1].task}`)).toMatchObject({
      ready: true,
      brief: expect.stringContaining(RULE),
    })
  })
})
