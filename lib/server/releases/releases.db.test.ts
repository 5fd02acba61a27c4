import { randomUUID } from 'node:crypto'
import { readdirSync, readFileSync } from 'node:fs'
import path from 'node:path'
import { gunzipSync } from 'node:zlib'
import { expect, inject, onTestFinished, test } from 'vitest'
import { migrationsFolder } from '@/lib/cli/project-root'
import { makeRepository } from '@/lib/repo/testing/make-repository'
import { browserOf, whoHas } from '@/lib/server/accounts/testing/accounts'
import { restClient } from '@/lib/server/api/testing/api-scene'
import { restoreBackup } from '@/lib/server/backup/restore-backup'
import { contentsOf } from '@/lib/server/backup/testing/contents'
import { readBoard } from '@/lib/server/board/read-board'
import { refreshListings } from '@/lib/server/board/refresh-listings'
import { readCharts } from '@/lib/server/charts/read-charts'
import { ensureDatabase } from '@/lib/server/core/database/administration'
import { openDatabase } from '@/lib/server/core/database/client'
import { connectionTo } from '@/lib/server/llm/stored-provider'
import { MODEL_KEY } from '@/lib/server/llm/testing/model-server'
import { getPlanFiles } from '@/lib/server/publishing/get-plan-files'
import { compareRevisions } from '@/lib/server/history/revisions'
import { readPlan } from '@/lib/server/plans/read-plan'
import { readPublishing } from '@/lib/server/publishing/read-publishing'
import { searchPlans } from '@/lib/server/search/search-plans'
import { storedRemote } from '@/lib/server/repositories/stored-remote'
import { filesOf, RECORDINGS, workOff } from './testing/release'

/** Upgrade steps may add to a plan, but change only its format's number and its hashes. */
const lastingPartOf = (plan) =>
  JSON.parse(JSON.stringify(plan, (name, value) => (['formatVersion', 'hash'].includes(name) ? undefined : value)))

test.for(readdirSync(RECORDINGS))('what %s stored opens whole, and work goes on from it', async (version) => {
  const { backup, bundle, expected } = filesOf(version)
  const { workspace, key, account, token, answers, counts, plans } = JSON.parse(
    gunzipSync(readFileSync(expected)).toString(),
  )
  const databaseUrl = await ensureDatabase(inject('cluster').url, `release_${randomUUID().slice(0, 8)}`)
  await restoreBackup({ databaseUrl, migrationsFolder, file: backup })
  const db = openDatabase(databaseUrl)
  onTestFinished(() => db.$disconnect())

  const { tables } = await contentsOf(databaseUrl)
  expect(Object.fromEntries(Object.entries(tables).map(([name, rows]) => [name, rows.length]))).toMatchObject(counts)

  const asOwner = { db, caller: await whoHas(db, await browserOf(db, account)) }
  expect(connectionTo(await db.modelProvider.findFirstOrThrow()).key).toBe(MODEL_KEY)
  const remote = storedRemote(await db.repository.findFirstOrThrow({ where: { name: 'remote' } }))
  expect(remote.credential).toMatchObject({ token: 'a token for tests' })

  expect((await db.webhook.findFirstOrThrow()).name).toMatch(/^127\.0\.0\.1:\d+$/)

  const histories = await db.planPart.groupBy({ by: 'planId', _min: { revision: true } })
  const firstRevisions = new Map(histories.map(({ planId, _min }) => [planId, _min.revision]))
  for (const plan of plans) {
    expect((await readPlan.perform(asOwner, { workspace, key: plan.key })).plan).toMatchObject(lastingPartOf(plan))
    for (let from = firstRevisions.get(plan.id) ?? plan.revision; from < plan.revision; from++)
      await compareRevisions.perform(asOwner, { planId: plan.id, from })
    if (plan.scope) await getPlanFiles.perform(asOwner, { planId: plan.id })
  }
  const planId = plans.find((plan) => plan.key === key).id
  expect(JSON.stringify(await compareRevisions.perform(asOwner, { planId, from: 1 }))).toContain('日本語 🧭')
  expect(JSON.stringify(await searchPlans.perform(asOwner, { workspace, search: 'quietly' }))).toContain(key)

  // Each call works for a limited time.
  for (let calls = 0; calls < 3; calls++) await refreshListings(db)
  const { columns } = await readBoard.perform(asOwner, { workspace, show: 'all', perColumn: 100 })
  const cards = columns.flatMap((column) => column.plans)
  expect(cards.map(({ workState }) => workState)).toEqual(cards.map(({ columnId }) => columnId))
  expect(cards.find((card) => card.key === key).owner.id).toBe(plans.find(({ id }) => id === planId).createdBy.id)
  const { overrides } = await readCharts.perform(asOwner, { workspace })
  const approved = plans.flatMap(({ justifications }) => justifications.filter(({ status }) => status === 'approved'))
  expect(overrides.reduce((sum, row) => sum + row.overrides, 0)).toBe(approved.length)

  const api = restClient(db, token)
  for (const [route, { brief = '', ...answer }] of Object.entries(answers)) {
    const { body } = await api(route)
    // A program branches on the next step, whose message is only to be read.
    if (answer.next) answer.next.message = expect.any(String)
    expect(body, route).toMatchObject(answer)
    // A brief may gain lines, as an answer may gain fields. 0.1.0 had two spellings of “behavior”.
    expect((body.brief ?? '').split('\n'), route).toEqual(
      expect.arrayContaining(brief.replaceAll('behaviour is missing', 'behavior is missing').split('\n')),
    )
  }

  // Someone ticks a task in the files that the release published. The job that reads them was queued in the backup.
  const shop = await makeRepository()
  onTestFinished(shop.dispose)
  await shop.git('fetch', '--quiet', '--update-head-ok', bundle, 'refs/heads/*:refs/heads/*')
  await shop.git('switch', '--quiet', '--force', `groundplan/${key}`)
  const checklist = `docs/tasks/${key}/index.md`
  await shop.commit({ [checklist]: readFileSync(path.join(shop.dir, checklist), 'utf8').replace(/- \[.\]/, '- [x]') })
  await shop.switchTo('main')
  await db.repository.updateMany({ where: { name: 'shop' }, data: { location: shop.dir } })
  await workOff(db, databaseUrl)
  expect((await api(`GET /plans/${key}/tasks/T01`)).body.status).toBe('completed')

  await api(`POST /plans/${key}/publish`, {})
  await workOff(db, databaseUrl)
  expect(await readPublishing.perform(asOwner, { planId })).toMatchObject({ unpublished: [], edits: [] })
})
