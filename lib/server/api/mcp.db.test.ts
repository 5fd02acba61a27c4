import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client'
import { Client as EarlierClient } from '@modelcontextprotocol/sdk/client/index.js'
import { StreamableHTTPClientTransport as EarlierTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js'
import { expect, onTestFinished } from 'vitest'
import { slicedPlan } from '@/lib/engine/tasks/testing/sliced-plan'
import { makeUnit } from '@/lib/engine/testing/make-plan'
import type { Database } from '@/lib/server/core/database/client'
import { test } from '@/lib/server/testing/database'
import { makeToken } from '@/lib/server/tokens/testing/make-token'
import { answerMcp } from './mcp'
import { apiScene, KEY } from './testing/api-scene'

const ADDRESS = new URL('http://localhost:3000/api/mcp')
const INFO = { name: 'test', version: '1' }

const through = (db: Database, secret: string) => ({
  requestInit: { headers: { Authorization: `Bearer ${secret}` } },
  fetch: (url, init) => answerMcp(db, new Request(url, init)),
})

const CLIENTS = {
  async 'the stateless revision'(db: Database, secret: string) {
    const client = new Client(INFO, { versionNegotiation: { mode: { pin: '2026-07-28' } } })
    await client.connect(new StreamableHTTPClientTransport(ADDRESS, through(db, secret)))
    return client
  },
  async 'the revision before'(db: Database, secret: string) {
    const client = new EarlierClient(INFO)
    await client.connect(new EarlierTransport(ADDRESS, through(db, secret)))
    return client
  },
}

test.for(Object.entries(CLIENTS))(
  'a client of %s works through tasks within its scopes',
  async ([, connect], { db }) => {
    const { team, workspace } = await apiScene(db)
    const client = await connect(db, (await makeToken(db, team.member, workspace, ['plan', 'tasks'])).secret)
    onTestFinished(() => client.close())
    const call = (name: string, input = {}) => client.callTool({ name, arguments: { plan: KEY, ...input } })

    expect(client.getInstructions()).toContain('only a person can approve')
    const { tools } = await client.listTools()
    expect(tools.find(({ name }) => name === 'advance_plan')!.inputSchema.required).toEqual(['plan', 'from'])
    expect((await call('create_tasks')).structuredContent).toMatchObject({ next: { step: 'claim' } })
    expect((await call('claim_next_task')).structuredContent).toMatchObject({
      id: `${KEY}-T01`,
      next: { step: 'work' },
    })
    const reported = await call('report_progress', { task: 'T01', status: 'completed' })
    expect(JSON.parse(reported.content[0].text)).toMatchObject({ status: 'completed', next: { step: 'claim' } })

    const refusal = (words: string) => ({ isError: true, content: [{ text: expect.stringContaining(words) }] })
    expect(await call('publish_plan')).toMatchObject(refusal('the scope “publish”'))
    const invalid = await call('advance_plan', { from: 'nowhere' })
    expect(JSON.parse(invalid.content[0].text)).toMatchObject({ error: { code: 'invalid', field: 'from' } })
  },
)

test('every tool states all four hints, and working through tasks needs none that asks the user', async ({ db }) => {
  const { token } = await apiScene(db)
  const client = await CLIENTS['the stateless revision'](db, token.secret)
  onTestFinished(() => client.close())
  const { tools } = await client.listTools()
  const having = (hint: string) => tools.filter(({ annotations }) => annotations[hint]).map(({ name }) => name)
  for (const { name, annotations } of tools)
    expect(
      Object.values(annotations).map((hint) => typeof hint),
      name,
    ).toEqual(Array(4).fill('boolean'))
  expect(having('destructiveHint')).toEqual(['edit_plan', 'set_plan_target', 'submit_plan'])
  expect(having('openWorldHint')).toEqual(['publish_plan'])
  for (const name of ['claim_next_task', 'report_progress', 'add_comment'])
    expect([...having('destructiveHint'), ...having('readOnlyHint')]).not.toContain(name)
})

test('a long answer comes in small parts, which together are what REST gives', async ({ db }) => {
  const units = Array.from({ length: 60 }, (_, at) => makeUnit(at + 1))
  units[7]!.goal = '導出 😀 "kept"\n'.repeat(1_500)
  const { api, token } = await apiScene(db, slicedPlan(units))
  await api(`POST /plans/${KEY}/comments`, { text: 'Why? '.repeat(5_000) })
  const client = await CLIENTS['the stateless revision'](db, token.secret)
  onTestFinished(() => client.close())
  async function call(name: string, input: object) {
    const { content, isError } = await client.callTool({ name, arguments: { plan: KEY, ...input } })
    expect(isError, content[0].text).toBeFalsy()
    expect(Buffer.byteLength(content[0].text)).toBeLessThan(11_000)
    return JSON.parse(content[0].text)
  }
  async function whole(name: string, input = {}) {
    const { leftOut, ...answer } = await call(name, input)
    const parts: string[] = leftOut?.parts ?? []
    for (const part of parts) {
      const pages = []
      for (let offset = 0; offset !== null; offset = pages.at(-1).nextOffset)
        pages.push(await call(name, { ...input, part, offset }))
      parts.push(...pages.flatMap((page) => page.leftOut?.parts ?? []))
      const names = part.split('.')
      const holder = names.slice(0, -1).reduce((value, each) => value[each], answer)
      holder[names.at(-1)!] = pages[0].items
        ? pages.flatMap(({ items }) => items)
        : pages.map(({ text }) => text).join('')
    }
    return answer
  }

  expect(await call('create_tasks', {})).toMatchObject({
    next: { step: 'claim' },
    leftOut: { parts: ['design.units'], message: expect.stringContaining('read_plan') },
  })
  expect(await whole('read_plan')).toEqual((await api(`GET /plans/${KEY}`)).body)
  expect(await whole('list_comments')).toEqual((await api(`GET /plans/${KEY}/comments`)).body)
  const first = await call('list_tasks', { limit: 200 })
  const rest = await call('list_tasks', { cursor: first.nextCursor })
  expect([...first.items, ...rest.items]).toEqual((await api(`GET /plans/${KEY}/tasks?limit=200`)).body.items)
  expect((await client.callTool({ name: 'read_plan', arguments: { plan: KEY, part: 'constructor' } })).isError).toBe(
    true,
  )
})

test('no answer about a plan of 1,000 tasks is too long for an agent', async ({ db }) => {
  const criteriaOf = (unit: number) =>
    Array.from({ length: 5 }, (_, at) => ({ id: `c${unit}-${at}`, text: `Report ${at} of step ${unit} is kept` }))
  const units = Array.from({ length: 200 }, (_, at) =>
    makeUnit(at + 1, { criteria: criteriaOf(at), dependsOn: at === 199 ? ['u1', 'u2', 'u3'] : [] }),
  )
  const { token } = await apiScene(db, slicedPlan(units))
  const client = await CLIENTS['the stateless revision'](db, token.secret)
  onTestFinished(() => client.close())
  const calls = {
    read_plan: {},
    read_verdict: {},
    list_tasks: { limit: 200 },
    list_events: { limit: 200 },
    read_task: { task: 'T1000' },
    claim_next_task: {},
    edit_plan: { title: 'Keep reports' },
  }
  for (const [name, input] of Object.entries(calls)) {
    const { content, isError } = await client.callTool({ name, arguments: { plan: KEY, ...input } })
    expect(isError, content[0].text).toBeFalsy()
    expect(content[0].text.length, name).toBeLessThan(12_000)
  }
})

test('a repeated claim gives the same task, unless it asks for another', async ({ db }) => {
  const { token } = await apiScene(db, slicedPlan([makeUnit(1), makeUnit(2)]))
  const client = await CLIENTS['the stateless revision'](db, token.secret)
  onTestFinished(() => client.close())
  const claim = async (input = {}) =>
    (await client.callTool({ name: 'claim_next_task', arguments: { plan: KEY, ...input } })).structuredContent
  const claims = await Promise.all([claim(), claim(), claim()])
  expect(claims.map(({ id }) => id)).toEqual(Array(3).fill(`${KEY}-T01`))
  expect(claims[0].next.message).toContain(`with ${KEY}-T01 in your commit messages`)
  expect((await claim({ another: true })).id).toBe(`${KEY}-T02`)
})

test('a request with no token, from another site or too large is refused', async ({ db }) => {
  const { token } = await apiScene(db)
  const signed = { Authorization: `Bearer ${token.secret}`, Accept: 'application/json, text/event-stream' }
  const send = async (headers: object, body = '{"jsonrpc":"2.0","id":1,"method":"tools/list"}') => {
    const init = { method: 'POST', headers: { 'Content-Type': 'application/json', ...headers }, body }
    return (await answerMcp(db, new Request(ADDRESS, init))).status
  }
  expect(await send(signed)).toBe(200)
  expect(await send({})).toBe(401)
  expect(await send({ ...signed, Origin: 'https://elsewhere.test' })).toBe(403)
  expect(await send({ Origin: 'https://elsewhere.test' })).toBe(403)
  expect(await send(signed, ' '.repeat(1_000_001))).toBe(413)
})
