import { expect } from 'vitest'
import { existingPlan } from '@/lib/engine/discover/related-plan'
import { LEARNING, relatedTo, withScope } from '@/lib/engine/discover/testing/scopes'
import { after, afterDraft, afterRun, makePlan } from '@/lib/engine/testing/make-plan'
import { artifactMarkdown } from '@/lib/formats/artifact-markdown'
import { planFiles } from '@/lib/formats/plan-files'
import type { Database } from '@/lib/server/core/database/client'
import { makeBranchedOrigin, makeScene } from '@/lib/server/core/testing/scene'
import { loadPlan } from '@/lib/server/plans/load-plan'
import { readBoardKnowledge } from '@/lib/server/plans/read-board-knowledge'
import { makeOrigin } from '@/lib/repo/remote/testing/make-remote'
import { test } from '@/lib/server/testing/database'
import { chooseRelatedPlan } from './choose-related-plan'

const KEY = '2027-01-03-001'
const OWN = { problem: 'Exports vanish on a deploy.', successCriteria: [{ id: 'own', text: 'A deploy loses nothing' }] }

function started() {
  const plan = after({ ...makePlan(), key: KEY }, { type: 'createTasks' })
  return after(plan, { type: 'setTaskStatus', taskId: plan.tasks[0].id, status: 'completed' })
}

async function twoPlans(db: Database, earlier = started()) {
  const scene = await makeScene(db, await makeBranchedOrigin())
  const related = relatedTo(earlier)
  await scene.addPlan(earlier)
  const planId = await scene.addPlan(withScope({ ...OWN, relatedPlans: [related] }))
  const choose = (action, caller = scene.team.member) =>
    chooseRelatedPlan.perform({ db, caller }, { planId, file: related.file, action })
  return { ...scene, planId, file: related.file, choose, other: async () => (await loadPlan(db, earlier.id))?.plan }
}

test('keeping both takes no choice, and is recorded as none', () => {
  const plan = withScope({ relatedPlans: [relatedTo(started())] })
  expect(afterRun(after(plan, { type: 'advance', from: 'discover' })).phase).toBe('define')
  expect(artifactMarkdown(plan, 'scope')).toContain('existing_plan:\n  action: none\n  path: null\n')
})

test('Resume starts from the other plan, ticks included, keeps this one’s words, and supersedes it', async ({ db }) => {
  const { choose, other, file } = await twoPlans(db)
  let plan = await choose('resume')
  const earlier = await other()
  expect(earlier).toMatchObject({ status: 'superseded', endReason: `The plan ${plan.key} resumes it.` })
  expect(plan.scope).toMatchObject({ problem: earlier.scope.problem, additionalContext: OWN.problem })
  expect(plan.scope.successCriteria.map(({ id }) => id)).toEqual(['s1', 'own'])
  expect(existingPlan(plan.relatedChoices)).toEqual({ action: 'resume', path: file })

  expect(plan.gates.deliver.status).toBe('pending')
  while (plan.phase !== 'complete') plan = afterDraft(afterRun(after(plan, { type: 'advance', from: plan.phase })))
  expect(plan.design).toEqual(earlier.design)
  expect(plan.tasks.map(({ status }) => status)).toEqual(['completed', 'not-started'])
})

test('an abandoned plan can be resumed, but by one plan only', async ({ db }) => {
  const earlier = after(started(), { type: 'end', as: 'abandoned', reason: 'Later.' })
  const { choose, addPlan, team, file } = await twoPlans(db, earlier)
  await choose('resume')
  const planId = await addPlan({ ...withScope({ relatedPlans: [relatedTo(earlier)] }), key: '2027-01-04-002' })
  await expect(
    chooseRelatedPlan.perform({ db, caller: team.member }, { planId, file, action: 'resume' }),
  ).rejects.toThrow('already superseded')
  expect((await loadPlan(db, planId)).plan).toMatchObject({ design: null, relatedChoices: [] })
})

test.for([
  ['archive', true],
  ['create-new', false],
] as const)('%s archives the other plan and takes nothing from it', async ([action, hasPath], { db }) => {
  const { choose, other, file } = await twoPlans(db)
  const plan = await choose(action)
  expect((await other()).status).toBe('archived')
  expect(plan).toMatchObject({ scope: OWN, design: null })
  expect(existingPlan(plan.relatedChoices)).toEqual({ action, path: hasPath ? file : null })
  expect((await choose(action)).revision).toBe(plan.revision)
  await expect(choose('resume')).rejects.toThrow('already decided')
})

test('Delete takes an admin, and removes the other plan', async ({ db }) => {
  const { choose, other, team, file } = await twoPlans(db)
  await expect(choose('delete')).rejects.toThrow('This takes an admin')
  expect(await other()).toBeDefined()
  expect(existingPlan((await choose('delete', team.admin)).relatedChoices)).toEqual({ action: 'delete', path: file })
  expect(await other()).toBeUndefined()
})

test('a plan that is only in the repository is resumed from its files', async ({ db }) => {
  const origin = await makeOrigin()
  const files = planFiles(started())
  const commit = await origin.commit(Object.fromEntries(files.map(({ path, content }) => [path, content])))
  const { addPlan, team } = await makeScene(db, { dir: origin.dir, commit })
  const { path } = files.find((file) => file.path.startsWith(`docs/plans/${KEY}`))
  const relatedPlans = [path, 'docs/plans/gone.md'].map((file) => relatedTo(started(), { file, planId: null }))
  const planId = await addPlan(withScope({ ...OWN, relatedPlans }))
  const resume = (file) => chooseRelatedPlan.perform({ db, caller: team.member }, { planId, file, action: 'resume' })
  await expect(resume('docs/plans/gone.md')).rejects.toThrow('no longer in the repository')
  expect(await resume(path)).toMatchObject({
    design: { units: [{ number: 1 }, { number: 2 }] },
    faults: { warnings: [] },
  })
})

test('a Scope whose file is not found can be located, or Discover redone', async ({ db }) => {
  const origin = await makeOrigin()
  const moved = 'docs/archives/scope.md'
  const files = planFiles(started()).map(({ path, content }) => [path.includes('/.scope/') ? moved : path, content])
  const commit = await origin.commit(Object.fromEntries(files))
  const { addPlan, team } = await makeScene(db, { dir: origin.dir, commit })
  const [file] = files.find(([path]) => path.startsWith(`docs/plans/${KEY}`))
  const relatedPlans = [relatedTo(started(), { file, planId: null })]
  let number = 0
  const resume = async (scopeFile) => {
    const planId = await addPlan({ ...withScope({ ...OWN, relatedPlans }), key: `2027-01-04-00${++number}` })
    return chooseRelatedPlan.perform({ db, caller: team.member }, { planId, file, action: 'resume', scopeFile })
  }
  const asked = (words) => ({ refusal: { field: 'scopeFile', message: expect.stringContaining(words) } })
  await expect(resume(undefined)).rejects.toMatchObject(asked(`not found at docs/plans/.scope/${KEY}-scope.md`))
  await expect(resume('docs/none.md')).rejects.toMatchObject(asked('not found at docs/none.md'))
  await expect(resume(file)).rejects.toMatchObject(asked('not “scope”'))
  expect(await resume(moved)).toMatchObject({ scope: { problem: started().scope.problem }, faults: { warnings: [] } })
  expect(await resume(null)).toMatchObject({
    scope: { problem: OWN.problem },
    design: { units: [{ number: 1 }, { number: 2 }] },
    faults: { warnings: [{ category: 1 }] },
  })
})

test('a draft is told of its own workspace’s plans and learnings, and of no other’s', async ({ db }) => {
  const saving = (title) => after(started(), { type: 'saveLearning', learning: { ...LEARNING, title } })
  const { addPlan, otherRepositoryId, planId } = await twoPlans(db, saving('Ours'))
  await addPlan(saving('Theirs'), otherRepositoryId)
  expect(await readBoardKnowledge(db, planId)).toMatchObject({
    plans: [{ key: KEY, state: 'at Tasks', isRetired: false }],
    learnings: [{ title: 'Ours', planKey: KEY }],
  })
})
