import { expect } from 'vitest'
import { missedFileKey, openOmissions } from '@/lib/engine/tasks/omissions'
import { slicedPlan } from '@/lib/engine/tasks/testing/sliced-plan'
import { holdOnWork } from '@/lib/engine/tasks/work-rule'
import { after } from '@/lib/engine/testing/make-plan'
import { KEY, restClient } from '@/lib/server/api/testing/api-scene'
import { loadPlan } from '@/lib/server/plans/load-plan'
import { storePlan } from '@/lib/server/plans/testing/store-plan'
import { connectedFolder } from '@/lib/server/repositories/testing/connected'
import { test } from '@/lib/server/testing/database'
import { makeToken } from '@/lib/server/tokens/testing/make-token'
import { ITS_TEST, ONE, T01 } from './testing/worked-on'

const FORMAT = 'config/exports.yml'
const queue = (size: number) => `// Keeps queued exports across a restart.\nexport const queuedExports = ${size}\n`

test('a file that always changes with a task’s is pointed out until a commit changes it', async ({ db }) => {
  const { origin, repositoryId, team, workspace, fetch } = await connectedFolder(db, { 'src/other.ts': 'other' })
  for (let size = 1; size <= 6; size++)
    await origin.commit({ [ONE]: queue(size), [FORMAT]: `version: ${size}\n` }, `Queue ${size} exports`)
  const stored = { ...slicedPlan(), baselineCommit: await origin.head() }
  await storePlan(db, repositoryId, stored)
  const api = restClient(db, (await makeToken(db, team.member, workspace)).secret)
  async function afterCommit(files: Record<string, string>, message: string) {
    await origin.switchTo('work')
    await origin.commit(files, message)
    await origin.switchTo('main')
    await fetch()
    return (await api(`GET /plans/${KEY}`)).body.omissions
  }
  await origin.git('branch', 'work')
  expect(await afterCommit({ [ONE]: queue(7), [ITS_TEST]: 'test' }, T01)).toEqual([
    { path: FORMAT, reason: expect.stringContaining('step1.ts') },
  ])

  const { plan } = await loadPlan(db, stored.id)
  const dismissed = after(plan, { type: 'dismissFinding', key: missedFileKey(openOmissions(plan)[0]), dismissed: true })
  expect([openOmissions(dismissed), holdOnWork(dismissed)]).toEqual([[], null])
  expect(await afterCommit({ [FORMAT]: 'version: 7\n' }, 'Raise the version')).toEqual([])

  await origin.git('branch', '-D', 'work')
  await fetch()
  expect((await loadPlan(db, stored.id)).plan.omissions).toBeUndefined()
})
