import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { writeFileSync } from 'node:fs'
import http from 'node:http'
import type { AddressInfo } from 'node:net'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { setTimeout as sleep } from 'node:timers/promises'
import { expect, onTestFinished, vi } from 'vitest'
import { temporaryFolder } from '@/lib/cli/testing/temporary-folder'
import { seenOf } from '@/lib/engine/reviews/seen'
import { makePlan } from '@/lib/engine/testing/make-plan'
import { runGit } from '@/lib/repo/git/run-git'
import { makeRepository } from '@/lib/repo/testing/make-repository'
import { answerRest } from '@/lib/server/api/rest'
import { commandPlan } from '@/lib/server/plans/command-plan'
import { loadPlanByKey } from '@/lib/server/plans/load-plan'
import { test } from '@/lib/server/testing/database'
import { makeToken } from '@/lib/server/tokens/testing/make-token'
import { auditImportJob } from '@/lib/worker/jobs/audit-import'
import { runGate } from '@/lib/worker/jobs/run-gate'
import { NO_SHUTDOWN, storeShopPlan } from '@/lib/worker/jobs/testing/stored-plan'
import { planOf, presenter } from './testing/present'

const PLAN = planOf('src/export/queue.ts')
const REVISED = planOf('src/export/queue.ts', 'It gives up after the third try.')

async function listen(answer: http.RequestListener) {
  const server = http.createServer(answer)
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const stop = () => server.close().closeAllConnections()
  onTestFinished(stop)
  return { host: `127.0.0.1:${(server.address() as AddressInfo).port}`, stop }
}

/** The real API over HTTP with the worker's jobs, and a clone of its repository. */
async function setUp(db, gatePolicy = {}) {
  const { team } = await storeShopPlan(db, makePlan(), { gatePolicy })
  const { secret } = await makeToken(db, team.member, team.workspace.slug)
  const requests: string[] = []
  const { host, stop } = await listen(async (request, response) => {
    const { method, headers, url } = request
    requests.push(`${method} ${url}`)
    const body = (await text(request)) || undefined
    const pending = answerRest(db, new Request(`http://localhost:3000${url}`, { method, headers, body } as RequestInit))
    while (!(await Promise.race([pending, sleep(20)]))) {
      for (const { id: importId } of await db.planImport.findMany())
        await auditImportJob(db, { name: 'audit-import', importId }, NO_SHUTDOWN)
      for (const { id: planId, state } of await db.plan.findMany()) {
        const runId = state.gates.deliver.run?.id
        if (runId) await runGate(db, { name: 'run-gate', planId, gate: 'deliver', runId }, NO_SHUTDOWN)
      }
    }
    const answer = await pending
    response.writeHead(answer.status).end(await answer.text())
  })
  const clone = temporaryFolder()
  const { location } = await db.repository.findFirstOrThrow()
  await runGit({ args: ['clone', '--quiet'], values: [location, clone], config: { 'protocol.file.allow': 'always' } })
  const submitted = { where: { key: { not: makePlan().key } } }
  const keys = async () => (await db.plan.findMany(submitted)).map(({ key }) => key)
  async function asAdmin(command) {
    const { plan } = await loadPlanByKey(db, team.workspace.id, (await keys())[0])
    const input = { planId: plan.id, idempotencyKey: randomUUID(), command: { ...command, seen: seenOf(plan) } }
    await commandPlan.perform({ db, caller: team.admin }, input)
  }
  /** Presents a plan, and gives the answer once the admin has acted on it. */
  async function meanwhile(presenting, command) {
    const from = requests.length
    await expect.poll(() => requests.slice(from).join(), { timeout: 40_000 }).toContain('after=')
    await asAdmin(command)
    return presenting
  }
  const board = `http://${secret}@${host}`
  return { clone, board, host, stop, requests, keys, asAdmin, meanwhile, present: presenter(clone, { board }) }
}

test('with no sign-off, a plan goes on the board once, and another change is another plan', async ({ db }) => {
  const { present, keys, requests, stop } = await setUp(db)
  const [first, twin] = await Promise.all([present(PLAN), present(PLAN)])
  const [key] = await keys()
  expect(first).toEqual({
    forPerson: expect.stringMatching(`on the board: http.*${key}`),
    forAgent: expect.stringContaining(key),
  })
  expect(twin).toEqual(first)
  expect(requests.filter((each) => each.startsWith('POST'))).toHaveLength(1)
  await present(REVISED)
  expect(await keys()).toEqual([key])
  await present('# Limit attempts\n\n1. Update `config/limits.yml` to allow nine attempts.\n')
  expect(await keys()).toHaveLength(2)
  stop()
  expect(await present(PLAN)).toEqual({ forPerson: expect.stringContaining('did not answer') })
})

test('a sign-off is waited for, and a review given while nobody listened is heard first', async ({ db }) => {
  const { present, asAdmin, meanwhile, keys } = await setUp(db, { signOff: 'always' })
  const changes = (note) => ({ type: 'review', verdict: 'changes', note })
  expect((await meanwhile(present(PLAN), changes('Name the limit.'))).sendBack).toContain(
    'Admin asked for changes: Name the limit.',
  )
  expect((await present(REVISED, { wait: 0 })).sendBack).toContain('has not been signed off yet')
  await asAdmin(changes('Say when it waits.'))
  expect((await present(REVISED)).sendBack).toContain('Say when it waits.')
  expect(await meanwhile(present(`${REVISED}2. Wait a minute.\n`), { type: 'signOff' })).toEqual({
    forPerson: expect.stringContaining('Admin signed the plan off'),
    forAgent: expect.stringContaining('claim_next_task'),
  })
  expect(await keys()).toHaveLength(1)
})

test('where a sign-off is known to be required, a failure holds the plan', async ({ db }) => {
  const { present, clone, board, stop } = await setUp(db, { signOff: 'always' })
  expect((await present('Nothing to see.')).sendBack).toContain('needs a sign-off')
  stop()
  expect((await presenter(clone, { board })(PLAN)).sendBack).toMatch(/needs a sign-off.*did not answer/)
})

test('a rule on a path holds the plans that touch it, and no others, also when the board is away', async ({ db }) => {
  const pathRules = [{ id: 'r1', paths: ['/src/export/queue.ts'], members: [{ id: 'gone', name: 'Gone' }] }]
  const { present, clone, board, stop } = await setUp(db, { pathRules })
  expect((await present(PLAN, { wait: 0 })).sendBack).toContain('It waits for a sign-off from Owner and Admin.')
  stop()
  expect((await presenter(clone, { board })(PLAN)).sendBack).toMatch(/needs a sign-off.*did not answer/)
  expect((await presenter(clone, { board })(planOf('src/export/retry.ts'))).sendBack).toBeUndefined()
})

test('it says when the board’s commit lacks a file of the work tree', async ({ db }) => {
  const { present, clone } = await setUp(db, { signOff: 'always' })
  writeFileSync(join(clone, 'src/export/backoff.ts'), '')
  const { sendBack } = await present(planOf('src/export/backoff.ts'))
  expect(sendBack).toMatch(/src\/export\/backoff\.ts is in the work tree, but not in \w+ at [\da-f]{7}/)
})

test('another project’s plan stays off the board, and so does a secret', async ({ db }) => {
  const { board, keys, present } = await setUp(db)
  const other = await makeRepository({ 'src/export/queue.ts': '' })
  onTestFinished(other.dispose)
  expect(await presenter(other.dir, { board })(PLAN)).toEqual({ forPerson: expect.stringContaining('not connected') })
  expect(await keys()).toEqual([])
  await present(planOf('src/export/queue.ts', 'Use DB_PASSWORD="hunter2hunter2".'))
  expect((await db.planImport.findFirstOrThrow()).text).toContain('DB_PASSWORD="[secret]"')
})

test('no flag, variable, proxy or redirect takes the token to another server', async ({ db }) => {
  const { present, host } = await setUp(db)
  const reached = vi.fn((_, response) => response.end())
  const server = `http://${(await listen(reached)).host}`
  vi.stubEnv('GROUNDPLAN_TOKEN', 'gp_own')
  expect((await present(PLAN, { server })).forPerson).toContain(`GROUNDPLAN_BOARD is for http://${host}`)
  expect((await present(PLAN, { server, board: undefined })).forPerson).toContain('GROUNDPLAN_BOARD is not set')
  expect((await present(PLAN, { board: server })).forPerson).toContain('GROUNDPLAN_BOARD must be like')
  const moved = await listen((_, response) => response.writeHead(307, { location: server }).end())
  expect((await present(PLAN, { board: `http://gp_own@${moved.host}` })).forPerson).toContain('answered 307')
  expect(reached).not.toHaveBeenCalled()
  // Node puts a proxy from the environment into this agent.
  const throughAgent = vi.spyOn(http.globalAgent, 'createConnection')
  expect((await present(PLAN, { server: `http://${host}/` })).forPerson).toContain('on the board')
  expect(throughAgent).not.toHaveBeenCalled()
})
