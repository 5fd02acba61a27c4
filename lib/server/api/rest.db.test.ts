import { randomUUID } from 'node:crypto'
import { describe, expect, onTestFinished } from 'vitest'
import { startPlan } from '@/lib/engine/plan/start-plan'
import {
  after,
  afterDraft,
  afterRun,
  commandContext,
  COMMIT,
  makeArtifacts,
  makeDesign,
  makePlan,
  makeUnit,
  makeVerdict,
} from '@/lib/engine/testing/make-plan'
import { taskManifest } from '@/lib/formats/manifest'
import { openDatabase, type Database } from '@/lib/server/core/database/client'
import { commandPlan } from '@/lib/server/plans/command-plan'
import { loadPlan } from '@/lib/server/plans/load-plan'
import { reportToPlan } from '@/lib/server/plans/change-plan'
import { test } from '@/lib/server/testing/database'
import { REQUESTS_A_MINUTE } from '@/lib/server/tokens/authenticate'
import { makeToken } from '@/lib/server/tokens/testing/make-token'
import { ENDPOINTS } from './all-endpoints'
import {
  apiScene,
  checkedOperations,
  KEY,
  makeEvidence,
  restClient,
  SUBMISSIONS,
  TARGETS,
  TEAMWORK,
} from './testing/api-scene'

const PLAN = `/plans/${KEY}`
const stored = async (db: Database, id: string) => (await loadPlan(db, id))!.plan
const sliced = (units = [makeUnit(1), makeUnit(2, { dependsOn: ['u1'] })]) =>
  after(makePlan('complete', { design: makeDesign(units) }), { type: 'createTasks' })

describe('planning', () => {
  test('a new plan is waited for until its draft is there', async ({ db }) => {
    const { api } = await apiScene(db)
    const created = await api('POST /plans', { request: 'Keep exports', pace: 'full' })
    expect(created).toMatchObject({ status: 201, body: { next: { step: 'wait' }, scope: null } })
    const { id } = await db.plan.findFirstOrThrow({ where: { key: created.body.id } })
    const waiting = api(`GET /plans/${created.body.id}?wait=30`)
    const { jobId } = (await stored(db, id)).drafting.scope
    const draft = { kind: 'scope', artifact: makeArtifacts().scope } as const
    await reportToPlan(db, id, { type: 'drafted', jobId: jobId!, commit: COMMIT, draft })
    expect((await waiting).body).toMatchObject({
      next: { step: 'advance' },
      scope: { problem: draft.artifact.problem },
    })
  })

  test('an answer fills in the scope', async ({ db }) => {
    const started = startPlan({ key: KEY, request: 'Exports', mode: 'smart', pace: 'full' }, commandContext()).plan
    const { api } = await apiScene(
      db,
      afterDraft(started, { scope: { ...makeArtifacts().scope, intendedBehavior: '' } }),
    )
    let { body } = await api(`GET ${PLAN}`)
    expect(body.next.step).toBe('answer')
    const text = 'A queued export is listed after a restart'
    for (let asked = 0; body.question && asked < 5; asked++)
      ({ body } = await api(`POST ${PLAN}/answers`, { question: body.question.id, text }))
    expect(body).toMatchObject({
      next: { step: 'advance' },
      scope: { intendedBehavior: expect.stringContaining(text) },
    })
  })

  test('one edit changes, adds and removes units, and a criterion that stays keeps its id', async ({ db }) => {
    const { api, plan } = await apiScene(db, makePlan('develop'))
    const { design } = (await api(`GET ${PLAN}`)).body
    const [first] = design.units
    const { body } = await api(`PATCH ${PLAN}`, {
      design: { version: design.version, approach: 'Store them.' },
      units: [
        { id: 'U1', version: first.version, criteria: ['A new one', ...first.criteria] },
        { name: 'Store', dependencies: ['U1'] },
        { name: 'List', dependencies: [design.nextUnitId] },
      ],
      removeUnits: ['U2'],
    })
    expect(body.design).toMatchObject({
      approach: 'Store them.',
      units: [
        { id: 'U1', name: first.name },
        { id: 'U3', dependencies: ['U1'] },
        { id: 'U4', dependencies: ['U3'] },
      ],
    })
    expect((await stored(db, plan.id)).design!.units[0]!.criteria.map(({ id }) => id === 'c1')).toEqual([false, true])
  })

  test('an edit over a teammate’s unseen one is refused whole', async ({ db }) => {
    const { api, plan, team } = await apiScene(db, makePlan('develop'))
    const { version } = (await api(`GET ${PLAN}`)).body.design
    const field = 'design.approach'
    const command = { type: 'edit', field, value: 'Mine.', version: plan.fieldVersions[field]! } as const
    await commandPlan.perform({ db, caller: team.admin }, { planId: plan.id, idempotencyKey: 'once', command })
    const refused = await api(`PATCH ${PLAN}`, { title: 'Another', design: { version, approach: 'Theirs.' } })
    expect(refused).toMatchObject({ status: 409, body: { error: { code: 'stale' } } })
    expect((await api(`GET ${PLAN}`)).body).toMatchObject({ title: plan.title, design: { approach: 'Mine.' } })
  })

  test('grounding names a wrong path and its fix, and a gate that is not mandatory can be skipped', async ({ db }) => {
    const { api, plan } = await apiScene(db, makePlan('develop'))
    expect((await api(`POST ${PLAN}/ground`)).body.gates[2].status).toBe('running')
    const [wrong, right] = [
      { path: 'src/a.js', intent: 'modify' },
      { path: 'src/a.ts', intent: 'modify' },
    ]
    const claims = [
      { unitLabel: 'U1', ...wrong, status: 'refuted', reason: 'It does not exist.', fixes: [{ to: right }] },
    ]
    const verdict = makeVerdict({ confidence: 'LOW', refutedClaims: 1 })
    const evidence = makeEvidence({ verdict, claims })
    const runId = (await stored(db, plan.id)).gates.develop.run!.id
    await reportToPlan(db, plan.id, { type: 'runFinished', gate: 'develop', runId, evidence, citations: [] })
    const { next, design } = (await api(`GET ${PLAN}`)).body
    expect(next.message).toContain('U1 cannot modify src/a.js. It does not exist. Perhaps modify src/a.ts.')
    expect((await api(`GET ${PLAN}/evidence/develop`)).body.refuted).toMatchObject([{ ...wrong, suggestions: [right] }])

    await api(`PATCH ${PLAN}`, { units: [{ id: 'U1', version: design.units[0].version, files: [right] }] })
    expect((await api(`POST ${PLAN}/skips`, { reason: 'Checked by hand' })).body.gates[2].status).toBe('skipped')
  })

  test('advancing runs the gate, and never from a phase that the plan has left', async ({ db }) => {
    const { api } = await apiScene(db, makePlan('develop'))
    expect((await api(`POST ${PLAN}/advance`, { from: 'define' })).body.error.code).toBe('stale')
    expect((await api(`POST ${PLAN}/advance`, { from: 'develop' })).body.next.step).toBe('wait')
  })

  test('a blocked last gate stays shut until someone other than the token’s owner approves', async ({ db }) => {
    const blocked = afterRun(after(makePlan('deliver'), { type: 'advance', from: 'deliver' }), { confidence: 'LOW' })
    const { api, team, plan } = await apiScene(db, blocked)
    expect((await api(`POST ${PLAN}/advance`, { from: 'deliver' })).status).toBe(409)
    expect((await api(`POST ${PLAN}/skips`, { reason: 'All of it is new' })).body.next.step).toBe('person')
    for (const refused of ['tasks', 'claims']) expect((await api(`POST ${PLAN}/${refused}`)).status).toBe(409)
    expect((await api(`POST ${PLAN}/advance`, { from: 'deliver' })).status).toBe(409)

    const { justifications, gates } = await stored(db, plan.id)
    const { id: justificationId, hash } = justifications[0]!
    const runId = gates.deliver.last!.runId
    const command = { type: 'decideJustification', justificationId, hash, runId, approve: true, comment: '' } as const
    const approve = (caller) =>
      commandPlan.perform({ db, caller }, { planId: plan.id, idempotencyKey: 'once', command })
    await expect(approve(team.member)).rejects.toThrow('your own override')
    const waiting = api(`GET ${PLAN}?wait=30`)
    await approve(team.admin)
    expect((await waiting).body.next.step).toBe('create-tasks')
    expect((await api(`POST ${PLAN}/tasks`)).body.tasks).toEqual({ total: 2, finished: 0, ready: 1 })
    expect((await api(`POST ${PLAN}/publish`)).body.publishing.running).toBe(true)
  })
})

describe('tasks', () => {
  test('agents that claim at once each get another task, or none', async ({ db }) => {
    const { team, workspace } = await apiScene(db, sliced([1, 2, 3].map((number) => makeUnit(number))))
    const owners = [team.member, team.member, team.admin, team.admin, team.owner]
    const tokens = await Promise.all(owners.map((owner) => makeToken(db, owner, workspace)))
    const claims = await Promise.all(tokens.map(({ secret }) => restClient(db, secret)(`POST ${PLAN}/claims`)))
    const got = claims.map(({ body }) => body.id ?? body.error.code)
    expect(got.sort()).toEqual([`${KEY}-T01`, `${KEY}-T02`, `${KEY}-T03`, 'conflict', 'conflict'])
  })

  test('progress is on the record under the token’s name, and a task can be given back', async ({ db }) => {
    const { api, plan, token } = await apiScene(db, sliced())
    expect((await api(`GET ${PLAN}/manifest`)).body).toEqual(taskManifest(plan))
    const { id, assignee, brief } = (await api(`POST ${PLAN}/claims`)).body
    expect([assignee, brief]).toEqual([token.caller.name, expect.stringContaining(plan.tasks[0]!.criterion!)])
    expect((await api(`PATCH ${PLAN}/tasks/${id}`, { step: 'Green' })).body.stepsDone).toBe(2)
    expect((await api(`PATCH ${PLAN}/tasks/T01`, { status: 'blocked' })).body.error.field).toBe('reason')
    await api(`PATCH ${PLAN}/tasks/T01`, { status: 'not-started' })
    expect((await api(`GET ${PLAN}/tasks/T01`)).body).toMatchObject({ assignee: null, ready: true })
    expect((await api(`PATCH ${PLAN}/tasks/T01`, { status: 'completed' })).body.next.step).toBe('claim')
    const events = (await api(`GET ${PLAN}/events?after=${plan.revision}`)).body.items
    expect(events[0]).toMatchObject({ revision: plan.revision + 1, actor: token.caller.name, summary: 'took T01' })
  })
})

describe('every route', () => {
  test('pages give each item once', async ({ db }) => {
    const { api, addPlan } = await apiScene(db, sliced())
    for (const key of ['2027-01-04-002', '2027-01-05-001']) await addPlan({ ...makePlan(), id: randomUUID(), key })
    const { thread } = (await api(`POST ${PLAN}/comments`, { text: 'Why?', task: 'T01' })).body
    await api(`POST ${PLAN}/comments`, { text: 'Because.', thread })
    await api(`POST ${PLAN}/claims`)
    const counts = {
      '/repositories': 1,
      '/plans': 3,
      [`${PLAN}/tasks`]: 2,
      [`${PLAN}/comments`]: 2,
      [`${PLAN}/events`]: 2,
    }
    for (const [path, count] of Object.entries(counts)) {
      const items = []
      for (let cursor = ''; cursor !== null;) {
        const { body } = await api(`GET ${path}?limit=1${cursor && `&cursor=${cursor}`}`)
        items.push(...body.items)
        cursor = body.nextCursor
      }
      expect(items, path).toHaveLength(count)
      expect(items, path).toEqual((await api(`GET ${path}`)).body.items)
    }
    expect((await api('GET /plans?status=done&repository=shop')).body.items).toEqual([])
    expect((await api(`GET /published-files/${'0'.repeat(64)}`)).body.status).toBe('unknown')
  })

  test('a write that is sent twice with one key happens once', async ({ db }) => {
    const { api, workspace, team } = await apiScene(db, sliced([makeUnit(1), makeUnit(2)]))
    const writes = {
      '/plans': { request: 'Keep exports' },
      [`${PLAN}/claims`]: {},
      [`${PLAN}/comments`]: { text: 'Why?' },
    }
    for (const [path, body] of Object.entries(writes)) {
      const [one, other] = await Promise.all([1, 2].map(() => api(`POST ${path}`, body, { 'Idempotency-Key': path })))
      expect(one!.body.id, path).toBeDefined()
      expect(other!.body.id, path).toBe(one!.body.id)
    }
    const key = { 'Idempotency-Key': '/plans' }
    expect((await api('POST /plans', { request: 'Drop exports' }, key)).status).toBe(409)
    expect(await db.plan.count()).toBe(2)
    await restClient(db, (await makeToken(db, team.member, workspace)).secret)('POST /plans', writes['/plans'], key)
    expect(await db.plan.count()).toBe(3)
  })

  test('a key outlives a refused request, and does not mind the order of fields', async ({ db }) => {
    const { api } = await apiScene(db, sliced([makeUnit(1)]))
    const post = (body) => api(`POST ${PLAN}/comments`, body, { 'Idempotency-Key': 'one' })
    expect((await post({ txt: 'Why?' })).status).toBe(400)
    const first = await post({ text: 'Why?', task: 't01' })
    expect(first.status).toBe(201)
    expect((await post({ task: 't01', text: 'Why?' })).body).toEqual(first.body)
  })

  test('a refusal says what to do instead', async ({ db }) => {
    const { api } = await apiScene(db, makePlan('develop'))
    const said = async (route, body?) => (await api(route, body)).body.error.message
    expect(await said(`POST ${PLAN}/claims`)).toMatch(/no tasks yet.* Next: .*advance_plan with from “develop”/)
    expect(await said(`PATCH ${PLAN}`, { units: [{ id: 'U1', name: 'Keep' }] })).toContain('Send the version of U1')
    for (const route of ['GET /plans/none', 'POST /plans/none/claims'])
      expect(await said(route)).toContain('list_plans')
  })

  test('instances share a rate limit, which starts again after a minute', async ({ db, databaseUrl }) => {
    const { api, token } = await apiScene(db)
    const other = openDatabase(databaseUrl)
    onTestFinished(() => other.$disconnect())
    await db.apiToken.updateMany({ data: { windowCount: REQUESTS_A_MINUTE - 3, windowStart: new Date() } })
    const instances = [api, restClient(other, token.secret)]
    const answers = await Promise.all([0, 1, 0, 1, 0, 1].map((index) => instances[index]!('GET /plans')))
    expect(answers.map(({ status }) => status).sort()).toEqual([200, 200, 200, 429, 429, 429])
    expect(Number(answers.find(({ status }) => status === 429)!.headers.get('Retry-After'))).toBeGreaterThan(0)
    await db.apiToken.updateMany({ data: { windowStart: new Date(Date.now() - 61_000) } })
    expect((await api('GET /plans')).headers.get('RateLimit-Remaining')).toBe(String(REQUESTS_A_MINUTE - 1))
  })

  test('bad input gets an error of the one shape, and changes nothing', async ({ db }) => {
    const { api, plan } = await apiScene(db, sliced())
    const attempts: [string, unknown, number, string][] = [
      ['GET /nothing', undefined, 404, 'no such route'],
      [`DELETE ${PLAN}`, undefined, 405, 'GET, PATCH'],
      ['GET /plans/2000-01-01-001/comments', undefined, 404, 'has no plan'],
      ['GET /plans/%E0%A4%A', undefined, 400, 'percent'],
      ['GET /plans/%00', undefined, 400, 'plan:'],
      ['GET /plans?limit=1000', undefined, 400, 'limit:'],
      ['GET /plans?cursor=x', undefined, 400, 'not a cursor'],
      [`GET ${PLAN}/events?after=99999999999`, undefined, 400, 'after:'],
      [`GET ${PLAN}/tasks/T99`, undefined, 404, 'no task T99'],
      ['POST /plans', '{"request":', 400, 'not valid JSON'],
      ['POST /plans', [], 400, 'JSON object'],
      ['POST /plans', { request: 'a'.repeat(1_000_000) }, 413, '1,000,000 bytes'],
      ['POST /plans', { request: 'a'.repeat(50_001) }, 413, '50,000 characters'],
      ['POST /plans', `{"request":${'['.repeat(20_000)}${']'.repeat(20_000)}}`, 413, 'nested'],
      ['POST /plans', { request: 'Keep exports', repository: 'till' }, 400, 'shop ('],
      [`PATCH ${PLAN}`, { titel: 'Exports' }, 400, 'titel'],
      [`PATCH ${PLAN}`, {}, 400, 'at least one'],
      [`PATCH ${PLAN}`, { units: [{ files: [{ path: 'a', intent: 'test', why: 1 }] }] }, 400, 'units.0.files.0.why'],
      [`PATCH ${PLAN}`, { title: 'Exports', units: [{ dependencies: ['U9'] }] }, 400, 'no unit U9'],
      [`PATCH ${PLAN}`, { units: [{ id: 'U1', name: 'Unversioned' }] }, 400, 'version'],
    ]
    for (const [route, sent, status, words] of attempts) {
      const message = expect.stringContaining(words)
      expect(await api(route, sent), route).toMatchObject({ status, body: { error: { message } } })
    }
    expect(await db.plan.findMany()).toMatchObject([{ revision: plan.revision }])
  })

  test('has had a response checked against the OpenAPI document by the tests above', () => {
    expect([...checkedOperations, ...TEAMWORK, ...SUBMISSIONS, ...TARGETS].sort()).toEqual(
      ENDPOINTS.map(({ name }) => name).sort(),
    )
  })
})
