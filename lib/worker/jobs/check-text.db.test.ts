import { expect } from 'vitest'
import { makePlan } from '@/lib/engine/testing/make-plan'
import { EXPORT_PROBLEM } from '@/lib/grounding/testing/shop'
import { readTextCheck, startTextCheck } from '@/lib/server/checks/text-check'
import { test } from '@/lib/server/testing/database'
import { checkText } from './check-text'
import { NO_SHUTDOWN, storeShopPlan } from './testing/stored-plan'

async function check(db, text, row = {}) {
  const { repositoryId, team } = await storeShopPlan(db, makePlan(), row)
  const { id: checkId } = await startTextCheck.perform({ db, caller: team.viewer }, { repositoryId, text })
  await checkText(db, { name: 'check-text', checkId }, NO_SHUTDOWN)
  const read = (caller, { slug }) => readTextCheck.perform({ db, caller }, { workspace: slug, checkId })
  await expect(read(team.outsider, team.otherWorkspace)).rejects.toMatchObject({ refusal: { code: 'not_found' } })
  return (await read(team.member, team.workspace)).evidence
}

test('any text can be checked, and only its own workspace reads the result', async ({ db }) => {
  expect((await check(db, EXPORT_PROBLEM)).files.map(({ path }) => path)).toContain('src/export/retry.ts')
})

test('a repository that cannot be read ends the check, saying why', async ({ db }) => {
  const evidence = await check(db, EXPORT_PROBLEM, { headCommit: null })
  expect(evidence.verdict).toMatchObject({ confidence: 'LOW', allSourcesFailed: true })
  expect(evidence.sources[0].reason).toContain('has not been fetched yet')
})

test('evidence that was stored with a secret in it is read without', async ({ db }) => {
  const { repositoryId, team } = await storeShopPlan(db, makePlan())
  const caller = team.viewer
  const { id: checkId } = await startTextCheck.perform({ db, caller }, { repositoryId, text: EXPORT_PROBLEM })
  const match = (path, line) => ({ path, excerpt: { startLine: 1, lines: [line], highlights: [] } })
  const files = [match('.env', 'HOST=db'), match('src/db.ts', "connect('postgres://shop:hunter@db')")]
  await db.textCheck.update({ where: { id: checkId }, data: { evidence: { files } } })

  const { evidence } = await readTextCheck.perform({ db, caller }, { workspace: team.workspace.slug, checkId })
  expect(evidence.files).toEqual([
    match('.env', '[secret]'),
    match('src/db.ts', "connect('postgres://shop:[secret]@db')"),
  ])
})
