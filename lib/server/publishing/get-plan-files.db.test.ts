import { expect } from 'vitest'
import { after, commandContext, makePlan } from '@/lib/engine/testing/make-plan'
import { slicePlanFile } from '@/lib/formats/slice-plan-file'
import { storeDecision } from '@/lib/server/plans/store-decision'
import { KEY, makePublishing } from '@/lib/server/publishing/testing/publishing'
import { test } from '@/lib/server/testing/database'
import { makeTeam } from '@/lib/server/testing/team'
import { getPlanFiles } from './get-plan-files'

async function stored(db, plan) {
  const team = await makeTeam(db)
  const workspaceId = team.workspace.id
  const { id: repositoryId } = await db.repository.create({
    data: { workspaceId, name: 'shop', kind: 'local', location: '/shop', branch: 'main' },
  })
  await storeDecision(db, { workspaceId, repositoryId }, { plan, events: [], jobs: [] }, commandContext())
  return (who, file?) => getPlanFiles.perform({ db, caller: team[who] }, { planId: plan.id, file })
}

test('a viewer gets every file, and the plan alone slices into the stored manifest', async ({ db }) => {
  const get = await stored(db, after(makePlan(), { type: 'createTasks' }))
  const [plan] = (await get('viewer', 'plan')).files
  const [manifest] = (await get('viewer', 'manifest')).files
  expect((await get('viewer')).files).toContainEqual({ ...plan, path: `docs/plans/${plan.path}` })
  expect(slicePlanFile(plan.content).manifest).toEqual({ ...JSON.parse(manifest.content), 'task-count': 2 })
})

test('an outsider, an unknown file and a plan that is not yet written are refused', async ({ db }) => {
  const get = await stored(db, makePlan('define'))
  await expect(get('outsider')).rejects.toMatchObject({ refusal: { code: 'not_found' } })
  await expect(get('viewer', 'other')).rejects.toThrow('Ask for the file “plan” or “manifest”')
  await expect(get('viewer', 'plan')).rejects.toThrow('written at the Plan step')
})

test('the plans index keeps the repository’s other rows, and is left out where it could not', async ({ db }) => {
  const [INDEX, other] = ['docs/plans/index.md', '| 2026-01-01-001 | Older |']
  const { asMember, planId, origin } = await makePublishing(db, {
    [INDEX]: `| Plan ID | Title |\n| - | - |\n${other}\n`,
  })
  const index = async () => (await getPlanFiles.perform(asMember, { planId })).files.find(({ path }) => path === INDEX)
  expect((await index()).content).toContain(`${other}\n| [${KEY}]`)
  for (const headCommit of [await origin.commit({ [INDEX]: '<<<<<<< ours\n' }), null]) {
    await db.repository.updateMany({ data: { headCommit } })
    expect(await index()).toBeUndefined()
  }
})
