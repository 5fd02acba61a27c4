import { expect, onTestFinished, vi } from 'vitest'
import { interviewStep } from '@/lib/engine/interview/interview-step'
import { seenOf } from '@/lib/engine/reviews/seen'
import { slicedPlan } from '@/lib/engine/tasks/testing/sliced-plan'
import { makePlan, makeUnit } from '@/lib/engine/testing/make-plan'
import { apiScene, KEY } from '@/lib/server/api/testing/api-scene'
import { readInbox } from '@/lib/server/inbox/inbox'
import { changeRole, removeMember } from '@/lib/server/members/members'
import { loadPlan } from '@/lib/server/plans/load-plan'
import { planAfterCommand } from '@/lib/server/plans/testing/send-command'
import { test } from '@/lib/server/testing/database'
import { checkAbsences } from './absences'

const PLAN = `/plans/${KEY}`

async function scene(db, plan = slicedPlan([makeUnit(1), makeUnit(2)])) {
  const { team, workspace, api } = await apiScene(db, plan)
  const send = (caller, command) =>
    planAfterCommand({ db, caller }, { planId: plan.id, idempotencyKey: crypto.randomUUID(), command })
  const inbox = async (caller) => (await readInbox.perform({ db, caller }, { workspace })).items.map((i) => i.summary)
  const current = async () => (await loadPlan(db, plan.id)).plan
  const tasks = async () => (await current()).tasks.map(({ status, assignee }) => [status, assignee?.id])
  async function later(minutes) {
    vi.setSystemTime(Date.now() + minutes * 60_000)
    await checkAbsences(db)
  }
  onTestFinished(() => void vi.useRealTimers())
  return { team, workspace, api, send, inbox, current, tasks, later }
}

test('an agent’s calls about the plan renew its claim, and silence ends it in its owner’s inbox', async ({ db }) => {
  const { team, api, inbox, tasks, later } = await scene(db)
  await api(`POST ${PLAN}/claims`)
  await later(50)
  await api(`GET ${PLAN}/tasks/T01`)
  await later(50)
  await api('GET /plans')
  expect((await tasks())[0]).toEqual(['in-progress', team.member.id])
  await later(11)
  expect((await tasks())[0]).toEqual(['not-started', undefined])
  expect(await inbox(team.member)).toEqual([expect.stringMatching(/^freed T01, because .* silent for 60 minutes/)])

  // Nobody has taken it meanwhile, so a late report still lands.
  expect((await api(`PATCH ${PLAN}/tasks/T01`, { status: 'completed' })).body.status).toBe('completed')
  expect(await inbox(team.member)).toEqual([])
})

test('no claim lapses while it is in review, or while the plan is on hold', async ({ db }) => {
  const { team, api, send, tasks, later } = await scene(db)
  await api(`POST ${PLAN}/claims`)
  await api(`PATCH ${PLAN}/tasks/T01`, { status: 'for-review' })
  await later(61)
  await api(`POST ${PLAN}/claims`)
  await send(team.owner, { type: 'revisit', phase: 'deliver' })
  await later(61)
  expect((await tasks()).map(([status]) => status)).toEqual(['for-review', 'in-progress'])
})

test('a token cannot finish a task that was since given to another', async ({ db }) => {
  const { team, api, send } = await scene(db)
  await api(`POST ${PLAN}/claims`)
  await send(team.owner, { type: 'assignTask', taskId: 'task-1', assigneeId: team.owner.id })
  for (const status of ['completed', 'not-started'])
    expect((await api(`PATCH ${PLAN}/tasks/T01`, { status })).body.error.message).toContain('T01 belongs to')
})

const LEAVINGS = {
  removed: (call, input) => removeMember.perform(call, input),
  'made a viewer': (call, input) => changeRole.perform(call, { ...input, role: 'viewer' }),
}

async function leaves(db, { team, workspace }, leave) {
  await leave({ db, caller: team.owner }, { workspace, userId: team.member.id })
  const [job] = await db.$queryRaw`SELECT key FROM graphile_worker.jobs WHERE task_identifier = 'check-absences'`
  await checkAbsences(db, JSON.parse(job.key).leaverId)
}

test.for(Object.entries(LEAVINGS))('someone who is %s holds no task or review', async ([, leave], { db }) => {
  const given = await scene(db)
  const { team, send, inbox, current, tasks } = given
  await send(team.member, { type: 'setTaskStatus', taskId: 'task-1', status: 'in-progress' })
  await send(team.member, { type: 'tickStep', taskId: 'task-2', step: 'Refactor', done: true })
  await send(team.owner, { type: 'requestReview', reviewerIds: [team.member.id] })
  await leaves(db, given, leave)
  expect(await tasks()).toEqual([
    ['not-started', undefined],
    ['completed', team.member.id],
  ])
  expect((await current()).reviewing.requests).toEqual([])
  expect((await inbox(team.owner)).sort()).toEqual([
    expect.stringMatching(/^freed T01, because/),
    expect.stringMatching(/^withdrew the request for a review/),
  ])
  const { revision } = await current()
  await checkAbsences(db)
  expect((await current()).revision).toBe(revision)
})

test('the changes that a removed member asked for no longer hold the plan', async ({ db }) => {
  const given = await scene(db)
  const { team, send, inbox, current } = given
  await send(team.owner, { type: 'requestReview', reviewerIds: [team.member.id] })
  await send(team.member, { type: 'review', verdict: 'changes', note: 'Say how.', seen: seenOf(await current()) })
  expect(await inbox(team.owner)).toEqual(['asked for changes'])
  await leaves(db, given, LEAVINGS.removed)
  expect(await inbox(team.owner)).toEqual([])
})

test('a question that waits on a removed member comes back to whoever handed it on', async ({ db }) => {
  const given = await scene(db, makePlan('discover'))
  const { team, send, inbox, current } = given
  const { questionId } = interviewStep(await send(team.owner, { type: 'startSurvey' })).asked
  await send(team.owner, { type: 'handQuestion', questionId, to: team.member.id })
  await leaves(db, given, LEAVINGS.removed)
  expect((await current()).interview.deferred).toMatchObject([{ questionId, state: 'skipped', handed: null }])
  expect(await inbox(team.owner)).toEqual([expect.stringMatching(/^took back the question/)])
})

test.for(Object.entries(LEAVINGS))(
  'someone who is %s owns no plan, and those on it hear so',
  async ([, leave], { db }) => {
    const given = await scene(db)
    const { team, send, inbox, current } = given
    await send(team.owner, { type: 'setOwner', ownerId: team.member.id })
    expect(await inbox(team.member)).toEqual(['handed over the plan'])
    await leaves(db, given, leave)
    expect((await current()).ownerId).toBeNull()
    expect(await inbox(team.owner)).toEqual([expect.stringMatching(/^left the plan without an owner, because Member/)])
    expect(await inbox(team.admin)).toEqual([])
  },
)
