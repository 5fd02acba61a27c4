import { expect } from 'vitest'
import { statusesOf } from '@/lib/server/hosts/testing/host-scene'
import { test } from '@/lib/server/testing/database'
import { ITS_TEST, ONE, T01, T02, TWO, workedOn } from './testing/worked-on'

async function mergedAndTicked(db) {
  const scene = await workedOn(db)
  const { origin, fetched, send } = scene
  await origin.branch('work')
  await origin.commit({ [ONE]: 'kept', [ITS_TEST]: 'new' }, T01)
  const last = await origin.commit({ [TWO]: 'kept' }, T02)
  for (const taskId of ['task-1', 'task-2']) await send({ type: 'setTaskStatus', taskId, status: 'completed' })
  expect((await fetched()).status).toBe('open')
  await origin.switchTo('main')
  await origin.git('merge', 'work')
  expect(await fetched()).toMatchObject({ status: 'done', endReason: 'All of its work is merged.' })
  return { ...scene, last }
}

test('with no code host, a merge ticks nothing', async ({ db }) => {
  const { origin, fetched } = await workedOn(db)
  await origin.commit({ [ONE]: 'kept', [ITS_TEST]: 'new' }, T01)
  expect(statusesOf(await fetched())).toEqual(['not-started', 'not-started', 'open'])
})

test('a plan whose ticked work is merged is done, and stays open once a person reopens it', async ({ db }) => {
  const { origin, fetched, send } = await mergedAndTicked(db)
  await send({ type: 'reopen' })
  await origin.commit({ [TWO]: 'polished' }, T02)
  expect((await fetched()).status).toBe('open')
})

test('a backport undoes nothing, and a revert in Gitea’s words reopens the plan', async ({ db }) => {
  const { origin, fetched, last } = await mergedAndTicked(db)
  await origin.switchTo('stale')
  await origin.commit({})
  await origin.git('cherry-pick', last)
  await origin.switchTo('main')
  expect((await fetched()).status).toBe('done')
  await origin.commit({ [TWO]: 'two' }, `revert ${last}\n\nrevert ${T02}`)
  expect(statusesOf(await fetched())).toEqual(['completed', 'completed', 'open'])
})
