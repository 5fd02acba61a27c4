import { expect } from 'vitest'
import { test } from '@/lib/server/testing/database'
import { apiScene, KEY } from './testing/api-scene'

const PLAN = `/plans/${KEY}`

test('an owner, a priority and a target date are set, listed, filtered by, logged and removed', async ({ db }) => {
  const { api } = await apiScene(db)
  const triage = { owner: 'Admin', priority: 'urgent', targetDate: '2027-03-31' }
  expect((await api(`PATCH ${PLAN}`, { ...triage, owner: ' admin' })).body).toMatchObject(triage)
  const listed = async (query: string) => (await api(`GET /plans?${query}`)).body.items
  expect(await listed('owner=Admin&priority=urgent&dueBy=2027-03-31&column=ready')).toMatchObject([triage])
  for (const query of ['owner=me', 'priority=low', 'dueBy=2027-03-30', 'column=building'])
    expect(await listed(query), query).toEqual([])
  expect((await api(`GET ${PLAN}/events`)).body.items.map(({ summary }) => summary)).toEqual([
    'made Admin the owner of the plan',
    'set the plan’s priority to urgent',
    'set the target date to Mar 31, 2027',
  ])
  expect((await api(`PATCH ${PLAN}`, { owner: 'me' })).body).toMatchObject({ ...triage, owner: 'Member' })
  const cleared = { owner: null, priority: 'none', targetDate: null }
  expect((await api(`PATCH ${PLAN}`, cleared)).body).toMatchObject(cleared)
})

test('a viewer, a stranger or a day that does not exist is refused, and nothing lands', async ({ db }) => {
  const { api } = await apiScene(db)
  const wrong = [{ owner: 'Viewer' }, { owner: 'Nobody' }, { targetDate: '2027-02-30' }, { targetDate: '0202-01-01' }]
  for (const fields of wrong) {
    const { error } = (await api(`PATCH ${PLAN}`, { priority: 'high', ...fields })).body
    expect(error).toMatchObject({ code: 'invalid', field: Object.keys(fields)[0] })
  }
  expect((await api(`GET ${PLAN}`)).body.priority).toBe('none')
})

test('the writer of a comment is told of a name that reached nobody', async ({ db }) => {
  const { api } = await apiScene(db)
  const { body } = await api(`POST ${PLAN}/comments`, { text: '@Admin and @Zed, look' })
  expect(body.warnings).toEqual(['@Zed reaches nobody: no member has that name.'])
})
