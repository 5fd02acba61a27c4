import { expect } from 'vitest'
import { standingOf } from '@/lib/engine/gates/standing'
import { nextStep } from '@/lib/engine/plan/next-step'
import { backingOf } from '@/lib/engine/tasks/commits'
import { after, makePlan } from '@/lib/engine/testing/make-plan'
import { upgradePlan } from '@/lib/engine/upgrade/upgrade'
import { readAnyPlan } from '@/lib/formats/import/read-any-plan'
import { FIXTURES } from '@/lib/formats/import/testing/fixtures'
import { planFiles } from '@/lib/formats/plan-files'
import { taskLabelOf } from '@/lib/formats/publishing/tracked-file'
import { holdOfIndex, readTicks, updateTaskIndex } from '@/lib/formats/task-index'
import { chooseImportTag, importPlan, readImport, startImport } from '@/lib/server/imports/import-plan'
import { submitPlan } from '@/lib/server/imports/submit-plan'
import { readPublishedFile } from '@/lib/server/publishing/read-published-file'
import { BRANCH, CHECKLIST, KEY, makePublishing } from '@/lib/server/publishing/testing/publishing'
import { test } from '@/lib/server/testing/database'
import { auditImportJob } from './audit-import'
import { runGate } from './run-gate'
import { NO_SHUTDOWN, storeShopPlan } from './testing/stored-plan'

async function shop(db) {
  const { repositoryId, team } = await storeShopPlan(db, makePlan())
  const call = { db, caller: team.member }
  const workspace = team.workspace.slug
  const load = async (id) => upgradePlan((await db.plan.findUniqueOrThrow({ where: { id } })).state)
  async function audit(source) {
    const { id: importId } = await startImport.perform(call, { repositoryId, ...source })
    await auditImportJob(db, { name: 'audit-import', importId }, NO_SHUTDOWN)
    return { workspace, importId }
  }
  const add = async (text) => load((await importPlan.perform(call, await audit({ text }))).id)
  async function pastGate({ id, gates }) {
    await runGate(db, { name: 'run-gate', planId: id, gate: 'deliver', runId: gates.deliver.run.id }, NO_SHUTDOWN)
    return load(id)
  }
  return { team, call, workspace, audit, add, pastGate }
}

test('an imported plan enters at Deliver with its ids and ticks, and the last gate decides', async ({ db }) => {
  const { add, pastGate } = await shop(db)
  const plan = await add(FIXTURES.speckit)
  expect(plan.phase).toBe('deliver')
  expect(standingOf(plan, 'develop', {}).label).toBe('Skipped (imported)')
  expect(plan.tasks.map(({ label, status }) => `${label} ${status}`).slice(0, 2)).toEqual([
    'T001 completed',
    'T002 not-started',
  ])
  expect(backingOf(plan).get(plan.tasks[0].id).flag).toBeNull()
  expect(await pastGate(plan)).toMatchObject({ phase: 'complete', tasks: plan.tasks })

  const blocked = await pastGate(await add(FIXTURES.speckit.replace('retry.ts', 'rerty.ts')))
  expect(nextStep(blocked, {})).toMatchObject({ step: 'blocked', gate: 'deliver' })
  const to = { path: 'src/export/retry.ts', intent: 'modify' }
  const fixed = after(blocked, { type: 'fixPath', unitId: 'unit-1', path: 'src/export/rerty.ts', intent: 'modify', to })
  expect(fixed.tasks[1]).toMatchObject({ title: `Update the retry limit in ${to.path}`, files: { modify: [to.path] } })
  expect(nextStep(fixed, {})).toEqual({ step: 'not-run', gate: 'deliver' })
})

test('the files of an imported plan of any format lead back to its tasks', async ({ db }) => {
  const { add } = await shop(db)
  const odd = JSON.stringify({ tasks: [{ id: '../set up', title: 'Set up', status: 'cancelled' }] })
  for (const text of [...Object.values(FIXTURES), odd]) {
    const plan = await add(text)
    const labels = plan.tasks.map(({ label }) => label)
    const files = planFiles(plan)
    const index = files.find(({ path }) => path === `docs/tasks/${plan.key}/index.md`).content
    expect(files.flatMap(({ path }) => taskLabelOf(path) ?? [])).toEqual(labels)
    expect([...readTicks(index).keys()]).toEqual(labels.map((label) => label.toLowerCase()))
    expect(updateTaskIndex(index, plan, holdOfIndex(plan)).content).toBe(index)
    expect(readAnyPlan(files[1].content).tasks).toHaveLength(labels.length)
  }
})

test('an imported plan is published, and a tick made in git comes back to its task', async ({ db }) => {
  const { add, pastGate } = await shop(db)
  const plan = await pastGate(await add(FIXTURES.speckit.replaceAll('T00', 'T-00')))
  await db.plan.delete({ where: { id: plan.id } })
  const { publish, rewrite, fetch, view } = await makePublishing(db, {}, { ...plan, key: KEY })
  expect((await publish()).last).toMatchObject({ branch: BRANCH })
  await rewrite(BRANCH, { [CHECKLIST]: (text) => text.replace('[ ] T-003', '[x] T-003') })
  const { tasks } = await fetch()
  expect(tasks.filter(({ status }) => status === 'completed').map(({ label }) => label)).toEqual(['T-001', 'T-003'])
  expect((await view()).edits).toEqual([])
})

test('two clicks make one plan, and what cannot be read says why', async ({ db }) => {
  const { call, audit } = await shop(db)
  const address = await audit({ text: FIXTURES.kiro })
  const [first, second] = await Promise.all([importPlan.perform(call, address), importPlan.perform(call, address)])
  expect(second).toEqual(first)
  expect((await readImport.perform(call, address)).planKey).toBe(first.key)

  await expect(importPlan.perform(call, await audit({ text: 'Nothing to do.' }))).rejects.toThrow('No task was found')
  await expect(importPlan.perform(call, await audit({ name: 'gone/tasks.md' }))).rejects.toThrow(
    'no longer has this file',
  )
  await expect(audit({ text: 'é'.repeat(1_000_001) })).rejects.toThrow('at most 2 MB')
})

test('the board vouches only for content that passed its gate, and only to its own workspace', async ({ db }) => {
  const { team, call, workspace } = await shop(db)
  const { id: planId } = await db.plan.findFirstOrThrow()
  const hash = 'a'.repeat(64)
  const statuses = [(await readPublishedFile.perform(call, { workspace, hash })).status]
  for (const [commit, gatePassed, hasOtherEdits] of [
    ['1', false, false],
    ['2', true, true],
    ['3', true, false],
  ]) {
    await db.publishedFile.create({
      data: { planId, commit, path: 'docs/plans/a.md', hash, gatePassed, hasOtherEdits },
    })
    statuses.push((await readPublishedFile.perform(call, { workspace, hash })).status)
  }
  expect(statuses).toEqual(['unknown', 'not-passed', 'edited', 'approved'])
  const outside = await readPublishedFile.perform(
    { db, caller: team.outsider },
    { workspace: team.otherWorkspace.slug, hash },
  )
  expect(outside.status).toBe('unknown')
})

test('a file that is imported again offers its first plan, and updating that keeps ids and progress', async ({
  db,
}) => {
  const { call, audit, pastGate } = await shop(db)
  const offered = async (source) => (await readImport.perform(call, await audit(source))).earlier.map(({ id }) => id)
  const first = await importPlan.perform(call, await audit({ name: 'tasks.md', text: FIXTURES.speckit }))
  const stored = async () => upgradePlan((await db.plan.findUniqueOrThrow({ where: { id: first.id } })).state)
  const before = await pastGate(await stored())

  const later = FIXTURES.speckit
    .replace('[x] T001', '[ ] T001')
    .replace('[ ] T003', '[x] T003')
    .replace('- [ ] Tell', '- [ ] T005 Tell')
  expect(await offered({ text: later })).toEqual([first.id])
  expect(await offered({ name: 'tasks.md', text: FIXTURES.kiro })).toEqual([])
  const address = { ...(await audit({ name: 'tasks.md', text: later })), updates: first.id }
  expect(await Promise.all([1, 2].map(() => importPlan.perform(call, address)))).toEqual([first, first])
  const { tasks } = await stored()
  expect(tasks.slice(0, 4).map(({ id }) => id)).toEqual(before.tasks.map(({ id }) => id))
  expect(tasks.map(({ label, status }) => label + (status === 'completed' ? '✓' : '')).join()).toBe(
    'T001✓,T002,T003✓,T004,T005',
  )
  expect(await db.plan.count()).toBe(2)
})

test('updating a plan that an agent submitted replaces the text that is its design', async ({ db }) => {
  const { call, audit } = await shop(db)
  const text = (rule) => `# Exports\n\n${rule}\n\n- [ ] Retry`
  const { id } = await submitPlan.perform(call, {
    ...(await audit({ text: text('Never wait.') })),
    idempotencyKey: 'first',
  })
  await importPlan.perform(call, { ...(await audit({ text: text('Always wait.') })), updates: id })
  const { design } = upgradePlan((await db.plan.findUniqueOrThrow({ where: { id } })).state)
  expect(design.technicalDesign).toBe('Always wait.\n\n- [ ] Retry')
})

test('each tag of a Task Master file is a plan of its own, and is offered only its own plan to update', async ({
  db,
}) => {
  const { call, workspace, audit } = await shop(db)
  const tag = (title) => ({ tasks: [{ id: 1, title }], metadata: { projectName: 'Shop' } })
  const file = { name: 'shop.json', text: JSON.stringify({ refunds: tag('Refund'), master: tag('Export') }) }
  const first = await importPlan.perform(call, await audit(file))
  async function read(chosen) {
    const { id: importId } = await chooseImportTag.perform(call, { ...(await audit(file)), tag: chosen })
    await auditImportJob(db, { name: 'audit-import', importId, tag: chosen }, NO_SHUTDOWN)
    return readImport.perform(call, { workspace, importId })
  }
  expect(await read('master')).toMatchObject({ earlier: [first], result: { value: { tasks: [{ title: 'Export' }] } } })
  expect(await read('refunds')).toMatchObject({ earlier: [], result: { value: { tasks: [{ title: 'Refund' }] } } })
  expect((await read('gone')).result.refusal.message).toContain('Choose from: refunds, master')
})
