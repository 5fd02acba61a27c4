import { expect } from 'vitest'
import type { Plan } from '@/lib/engine/plan/plan'
import { after, makePlan } from '@/lib/engine/testing/make-plan'
import { cite } from '@/lib/repo/citations/cite'
import type { Files } from '@/lib/repo/testing/make-repository'
import type { Database } from '@/lib/server/core/database/client'
import { loadPlan } from '@/lib/server/plans/load-plan'
import { connectedFolder } from '@/lib/server/repositories/testing/connected'
import { storePlan } from '@/lib/server/plans/testing/store-plan'
import { test } from '@/lib/server/testing/database'
import { checkDrift } from './check-drift'

const [ONE, TWO] = ['src/export/step1.ts', 'src/export/step2.ts']

/** A plan with tasks, whose two units each cite the middle line of their file. */
async function citingPlan(db: Database, changes: Partial<Plan> = {}) {
  const { origin, repositoryId, fetch } = await connectedFolder(db, { [ONE]: 'a\none\nz\n', [TWO]: 'a\ntwo\nz\n' })
  const commit = await origin.head()
  const citations = [
    { id: 'first', unitId: 'u1', drift: null, ...cite({ commit, path: ONE, startLine: 2, lines: ['one'] }) },
    { id: 'second', unitId: 'u2', drift: null, ...cite({ commit, path: TWO, startLine: 2, lines: ['two'] }) },
  ]
  const plan = { ...after(makePlan(), { type: 'createTasks' }), citations, ...changes }
  await storePlan(db, repositoryId, plan)

  async function push(files: Files, message = 'Fix a typo') {
    await origin.commit(files, message)
    await fetch()
    await checkDrift(db, { name: 'check-drift', repositoryId }, new AbortController().signal)
    return (await loadPlan(db, plan.id))!.plan.citations
  }
  return { plan, origin, push }
}

test('someone else’s edit of a cited line marks that citation alone, and only once', async ({ db }) => {
  const { push } = await citingPlan(db)
  await push({ [ONE]: 'a\nedited\nz\n' })
  expect(await push({ [TWO]: 'new\na\ntwo\nz\n' })).toMatchObject([
    { lines: ['one'], drift: { state: 'changed', now: { lines: ['edited'] } } },
    { startLine: 3, drift: null },
  ])
  expect(await db.auditEvent.count({ where: { type: 'citation.drifted' } })).toBe(1)
})

test('a deleted file is gone, until it comes back', async ({ db }) => {
  const { push } = await citingPlan(db)
  expect((await push({ [ONE]: null }))[0]?.drift).toMatchObject({ state: 'gone', now: null })
  expect((await push({ [ONE]: 'one\n' }))[0]).toMatchObject({ startLine: 1, drift: null })
})

test('a commit that names a task is followed, and a later edit by someone else is still marked', async ({ db }) => {
  const { plan, push } = await citingPlan(db)
  expect((await push({ [ONE]: 'a\nours\nz\n' }, `${plan.key}-T01: persist`))[0]).toMatchObject({
    lines: ['ours'],
    drift: null,
  })
  expect((await push({ [ONE]: 'a\ntheirs\nz\n' }))[0]).toMatchObject({ lines: ['ours'], drift: { state: 'changed' } })
})

test('a commit that backs a task by its short id is followed, and one that does not is marked', async ({ db }) => {
  const { plan, push } = await citingPlan(db)
  await db.$executeRaw`UPDATE "Plan" SET state = jsonb_set(state, '{baselineCommit}', to_jsonb(${plan.citations[0].commit}::text))`
  expect((await push({ [ONE]: 'a\nours\nz\n' }, 'T01: persist'))[0]).toMatchObject({ lines: ['ours'], drift: null })
  expect((await push({ [TWO]: 'a\ntheirs\nz\n' }, 'T02 of 2027-01-04-009'))[1].drift).not.toBeNull()
})

test('a squash of the plan’s files is followed', async ({ db }) => {
  const { push } = await citingPlan(db)
  expect(await push({ [ONE]: 'a\nours\nz\n', [TWO]: null }, 'Persist the queue (#12)')).toMatchObject([
    { lines: ['ours'], drift: null },
    { drift: null },
  ])
})

test('a plan that has ended is left as it was', async ({ db }) => {
  const { plan, push } = await citingPlan(db, { status: 'done' })
  expect(await push({ [ONE]: null })).toEqual(plan.citations)
})
