import { randomUUID } from 'node:crypto'
import { expect } from 'vitest'
import type { Plan } from '@/lib/engine/plan/plan'
import { slicedPlan } from '@/lib/engine/tasks/testing/sliced-plan'
import { awaitingSignOff, signedOff } from '@/lib/engine/reviews/testing/reviewed'
import { makeCitation, makeDesign, makePlan, makeUnit } from '@/lib/engine/testing/make-plan'
import { taskMarkdown } from '@/lib/formats/task-markdown'
import { checkedOperations, KEY, restClient, TARGETS } from '@/lib/server/api/testing/api-scene'
import { collisionsOf } from '@/lib/server/collisions/find-collisions'
import type { Database } from '@/lib/server/core/database/client'
import { findPlans, importPlan, readImport, startImport } from '@/lib/server/imports/import-plan'
import { loadPlan, loadPlanByKey } from '@/lib/server/plans/load-plan'
import { readEvidence } from '@/lib/server/plans/read-plan'
import { planAfterCommand } from '@/lib/server/plans/testing/send-command'
import { storePlan } from '@/lib/server/plans/testing/store-plan'
import { completeFolder, completePath } from '@/lib/server/repositories/browse'
import { changeBranch } from '@/lib/server/repositories/remote-settings'
import { connectedFolder } from '@/lib/server/repositories/testing/connected'
import { test } from '@/lib/server/testing/database'
import { makeToken } from '@/lib/server/tokens/testing/make-token'
import { auditImportJob } from './audit-import'
import { checkDrift } from './check-drift'
import { draftArtifactJob } from './draft-artifact'
import { publishPlan } from './publish-plan'
import { runGate } from './run-gate'
import { syncPlans } from './sync-plans'
import { NO_SHUTDOWN } from './testing/stored-plan'

const [ONE, ITS_TEST, OLD] = ['src/export/step1.ts', 'src/export/step1.test.ts', 'src/legacy/queue.ts']
const [RELEASE, PUBLISHED] = ['release/1', `groundplan/${KEY}`]

/** `release/1` has a file that main has since deleted. */
async function withRelease(db: Database, made?: (head: string) => Plan) {
  const scene = await connectedFolder(db, { [ONE]: 'export function queue() {}\n', [OLD]: 'export const old = 1\n' })
  const { origin, repositoryId, team } = scene
  await origin.git('branch', RELEASE)
  const release = await origin.head()
  await origin.delete(OLD)
  await scene.fetch()
  const plan = made?.(release)
  if (plan) await storePlan(db, repositoryId, plan)
  const planId = plan?.id
  const current = async () => (await loadPlan(db, planId))!.plan
  const send = (command) => planAfterCommand(scene.asAdmin, { planId, idempotencyKey: randomUUID(), command })
  return {
    ...scene,
    release,
    current,
    api: restClient(db, (await makeToken(db, team.member, scene.workspace)).secret),
    async commitOn(branch: string, files: Record<string, string>, message?: string) {
      await origin.switchTo(branch)
      const id = await origin.commit(files, message)
      await origin.switchTo('main')
      return id
    },
    async check() {
      const runId = (await send({ type: 'runGate', gate: 'deliver' })).gates.deliver.run.id
      await runGate(db, { name: 'run-gate', planId, gate: 'deliver', runId }, NO_SHUTDOWN)
      return readEvidence.perform(scene.asAdmin, { planId, runId })
    },
    async publish() {
      const jobId = (await send({ type: 'publish' })).publishing.job.id
      await publishPlan(db, { name: 'publish-plan', planId, jobId }, NO_SHUTDOWN)
      return (await current()).publishing
    },
  }
}

test('a plan starts on a real branch and real folders, and is drafted and completed from there', async ({ db }) => {
  const { api, release, repositoryId, asAdmin, team } = await withRelease(db)
  expect((await api(`GET /repositories/${repositoryId}/branches`)).body.branches).toEqual(['main', RELEASE])
  const start = async (target: object) => (await api('POST /plans', { request: 'Drain the old queue', ...target })).body
  for (const [target, field, message] of [
    [{ targetBranch: 'release/2' }, 'targetBranch', 'has no branch named “release/2”'],
    [{ folders: ['src/legacy'] }, 'folders', 'There is no folder src/legacy on main.'],
    [{ folders: ['export'] }, 'folders', 'Did you mean src/export?'],
    [{ folders: [ONE] }, 'folders', 'is a file'],
    [{ folders: ['../src'] }, 'folders.0', 'from the top of the repository'],
  ] as const)
    expect((await start(target)).error).toMatchObject({ field, message: expect.stringContaining(message) })
  expect(await start({ targetBranch: 'main' })).toMatchObject({ targetBranch: 'main', folders: [] })

  const started = await start({ targetBranch: RELEASE, folders: ['./src/legacy/', 'src/legacy'] })
  expect(started).toMatchObject({ targetBranch: RELEASE, targetCommit: release, folders: ['src/legacy'] })
  const { id: planId, drafting } = (await loadPlanByKey(db, team.workspace.id, started.id)).plan
  await draftArtifactJob(
    db,
    { name: 'draft-artifact', planId, kind: 'scope', jobId: drafting.scope.jobId },
    NO_SHUTDOWN,
  )
  expect((await loadPlan(db, planId)).plan.drafting.scope.commit).toBe(release)

  const onRelease = { repositoryId, targetBranch: RELEASE }
  expect(await completePath.perform(asAdmin, { repositoryId, typed: 'src/' })).toEqual([ONE])
  expect(await completePath.perform(asAdmin, { ...onRelease, typed: 'src/', folders: ['src/legacy'] })).toEqual([
    OLD,
    ONE,
  ])
  expect(await completeFolder.perform(asAdmin, { ...onRelease, typed: 'leg' })).toEqual(['src/legacy'])
})

test('a new target makes the checks and the sign-off due, and a deleted one says so', async ({ db }) => {
  const design = makeDesign([makeUnit(1, { files: [{ path: OLD, intent: 'modify' }] })])
  const scene = await withRelease(db, () => signedOff(awaitingSignOff(makePlan('deliver', { design }))))
  const { api, origin, current, check } = scene
  await db.repository.updateMany({ data: { gatePolicy: { signOff: 'always' } } })
  const { body } = await api(`POST /plans/${KEY}/target`, { targetBranch: RELEASE })
  expect(body.gates.map(({ status }) => status)).toEqual(['due', 'due', 'due', 'due'])
  expect(body.signOff.status).toBe('later')
  const { revision } = await current()
  expect((await api(`POST /plans/${KEY}/target`, { targetBranch: RELEASE })).body.revision).toBe(revision)
  expect(await check()).toMatchObject({ commit: scene.release, branch: RELEASE, verdict: { refutedClaims: 0 } })

  await origin.git('branch', '-D', RELEASE)
  expect(await scene.fetch()).toMatchObject({ status: 'ready', error: null })
  const gone = expect.stringContaining('release/1 is no longer in the repository')
  expect((await api(`GET /plans/${KEY}`)).body).toMatchObject({ targetCommit: null, next: { message: gone } })
  expect(JSON.stringify(await check())).toEqual(gone)
  expect((await scene.publish()).failure).toEqual(gone)
  expect((await api(`POST /plans/${KEY}/target`, { targetBranch: null })).body.targetBranch).toBe('main')
  expect((await check()).verdict.refutedClaims).toBe(1)
  expect([...checkedOperations]).toEqual(expect.arrayContaining(TARGETS))
})

test('only the target branch changes cited lines, and only work built for it counts', async ({ db }) => {
  const { origin, repositoryId, fetch, current, commitOn } = await withRelease(db, (commit) => ({
    ...slicedPlan(),
    targetBranch: RELEASE,
    baselineCommit: commit,
    citations: [{ ...makeCitation(), commit, id: 'cited', unitId: 'u1', drift: null }],
  }))
  async function read() {
    await fetch()
    await checkDrift(db, { name: 'check-drift', repositoryId }, NO_SHUTDOWN)
    const { commits, citations } = await current()
    return { commits: commits.map(({ branch, mergedAt }) => [branch, mergedAt !== null]), drift: citations[0].drift }
  }
  await commitOn('main', { [ONE]: 'export function queue(size) {}\n', [ITS_TEST]: 'main' })
  await origin.git('branch', 'for-main')
  await commitOn('for-main', { [ONE]: 'export function queue(more) {}\n', [ITS_TEST]: 'more' })
  expect(await read()).toEqual({ commits: [], drift: null })

  await commitOn(RELEASE, { [ONE]: 'export function queue(other) {}\n' })
  expect((await read()).drift).toMatchObject({ state: 'changed' })
  await origin.git('branch', 'backport', RELEASE)
  const work = await commitOn('backport', { [ONE]: 'export const kept = 1\n', [ITS_TEST]: 'kept' }, `${KEY}-T01`)
  expect((await read()).commits).toEqual([['backport', false]])
  await origin.git('branch', '--force', RELEASE, work)
  expect((await read()).commits).toEqual([[RELEASE, true]])
  const plan = await current()
  expect(taskMarkdown(plan, plan.tasks[0])).toContain('Start from the branch `release/1`')
})

test('a publish builds on the target, whose ticks come back, and never carries an earlier target along', async ({
  db,
}) => {
  const scene = await withRelease(db, () => ({ ...slicedPlan(), targetBranch: RELEASE }))
  const { origin, api, repositoryId } = scene
  const { last } = await scene.publish()
  expect(await origin.git('rev-parse', `${last.commit}^`)).toBe(scene.release)
  await origin.git('branch', '--force', RELEASE, last.commit)
  const checklist = `docs/tasks/${KEY}/index.md`
  const ticked = (await origin.git('show', `${RELEASE}:${checklist}`)).replace('[ ]', '[x]')
  await scene.commitOn(RELEASE, { [checklist]: `${ticked}\n` })
  await syncPlans(db, { name: 'read-back', repositoryId }, NO_SHUTDOWN)
  const { tasks, publishing } = await scene.current()
  expect(publishing.statusBases[tasks[0].id]).toBe('completed')

  await scene.fetch()
  expect((await api(`POST /plans/${KEY}/target`, { targetBranch: PUBLISHED })).body.error.field).toBe('targetBranch')
  await api(`POST /plans/${KEY}/target`, { targetBranch: 'main' })
  expect((await scene.publish()).failure).toContain('was built on release/1')
  await origin.git('branch', '-D', PUBLISHED)
  const again = await scene.publish()
  expect(await origin.git('rev-parse', `${again.last.commit}^`)).toBe(await origin.head())
  expect(again.formerTarget).toBeUndefined()
})

test('plans overlap only while they have one target', async ({ db }) => {
  const { api, repositoryId, asAdmin, current } = await withRelease(db, () => makePlan())
  await storePlan(db, repositoryId, { ...makePlan(), key: '2027-01-04-002' })
  const overlaps = async () => (await collisionsOf(db, (await current()).id)).plans.length
  expect(await overlaps()).toBe(1)
  await api(`POST /plans/${KEY}/target`, { targetBranch: RELEASE })
  expect(await overlaps()).toBe(0)
  await changeBranch.perform(asAdmin, { repositoryId, branch: RELEASE })
  expect(await overlaps()).toBe(1)
})

test('an import is found on, audited against and made for its target', async ({ db }) => {
  const { repositoryId, workspace, asAdmin, commitOn, fetch } = await withRelease(db)
  const name = 'docs/plans/drain.md'
  await commitOn(RELEASE, { [name]: `- [ ] Update the limit in \`${OLD}\`\n` })
  await fetch()
  const target = { targetBranch: RELEASE, folders: ['src'] }
  expect(await findPlans.perform(asAdmin, { repositoryId })).toEqual([])
  expect(await findPlans.perform(asAdmin, { repositoryId, targetBranch: RELEASE })).toMatchObject([{ path: name }])
  const { id: importId } = await startImport.perform(asAdmin, { repositoryId, name, ...target })
  await auditImportJob(db, { name: 'audit-import', importId }, NO_SHUTDOWN)
  const { result } = await readImport.perform(asAdmin, { workspace, importId })
  expect(result.value.findings.filter(({ severity }) => severity === 'error')).toEqual([])
  const { id } = await importPlan.perform(asAdmin, { workspace, importId })
  expect((await loadPlan(db, id)).plan).toMatchObject(target)
})
