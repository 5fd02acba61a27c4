import { expect } from 'vitest'
import type { CommandInput } from '@/lib/engine/plan/decide'
import type { Person } from '@/lib/engine/plan/person'
import { claimedTask } from '@/lib/engine/tasks/next-task'
import { slicedPlan } from '@/lib/engine/tasks/testing/sliced-plan'
import { makeUnit } from '@/lib/engine/testing/make-plan'
import type { Database } from '@/lib/server/core/database/client'
import { makeScene } from '@/lib/server/core/testing/scene'
import { planAfterCommand } from '@/lib/server/plans/testing/send-command'
import { test } from '@/lib/server/testing/database'
import { readMyTasks } from './read-my-tasks'

async function scene(db: Database) {
  const made = await makeScene(db, { dir: '/nowhere', commit: 'c'.repeat(40) })
  const { team, workspace } = made
  const send = (planId: string, command: CommandInput, caller: Person = team.owner) =>
    planAfterCommand({ db, caller }, { planId, idempotencyKey: crypto.randomUUID(), command })
  const assign = (planId: string, taskId: string, assigneeId: string | null = team.member.id) =>
    send(planId, { type: 'assignTask', taskId, assigneeId })
  const read = (plans?: number) => readMyTasks.perform({ db, caller: team.member }, { workspace, plans })
  const mine = async () =>
    (await read()).lists.flatMap(({ plan, tasks }) =>
      tasks.map((task) =>
        `${plan.key.slice(-1)} ${task.label} ${task.isReady ? 'ready' : task.status} ${task.waitsFor}`.trim(),
      ),
    )
  return { ...made, send, assign, read, mine }
}

test('claimants who come at once never get the same task, and those too late are told', async ({ db }) => {
  const { team, addPlan, send } = await scene(db)
  const planId = await addPlan(slicedPlan([1, 2, 3, 4].map((number) => makeUnit(number))))
  const claims = await Promise.allSettled(
    [team.owner, team.admin, team.member, team.member, team.owner, team.admin].map(async (person, at) => {
      const task = claimedTask(
        await send(planId, { type: 'claimNextTask', claimId: `claim-${at}` }, person),
        `claim-${at}`,
      )!
      expect(task.assignee!.id).toBe(person.id)
      return task.label
    }),
  )
  const outcomes = claims.map((claim) =>
    claim.status === 'fulfilled' ? claim.value : claim.reason.message.slice(0, 15),
  )
  expect(outcomes.sort()).toEqual(['No task is free', 'No task is free', 'T01', 'T02', 'T03', 'T04'])
})

test('my tasks follow assignments, other people’s ticks and the end of a plan', async ({ db }) => {
  const { team, addPlan, send, assign, mine, read } = await scene(db)
  const [first, second] = [await addPlan(slicedPlan()), await addPlan({ ...slicedPlan(), key: '2027-01-04-002' })]
  await assign(first, 'task-1', team.owner.id)
  await assign(first, 'task-2')
  await assign(second, 'task-1')
  expect(await mine()).toEqual(['2 T01 ready', '1 T02 not-started T01'])
  expect(await read(1)).toMatchObject({ lists: [{ plan: { id: second } }], hasMore: true })

  await send(first, { type: 'setTaskStatus', taskId: 'task-1', status: 'completed' })
  await send(second, { type: 'end', as: 'archived' })
  expect(await mine()).toEqual(['1 T02 ready'])
  await send(second, { type: 'reopen' })
  await assign(first, 'task-2', null)
  expect(await mine()).toEqual(['2 T01 ready'])
})

test('my tasks need no plan’s state, and a finished list leaves after a day', async ({ db }) => {
  const { addPlan, send, assign, mine } = await scene(db)
  const planId = await addPlan(slicedPlan())
  await assign(planId, 'task-1')
  await send(planId, { type: 'setTaskStatus', taskId: 'task-1', status: 'completed' })
  await db.plan.updateMany({ data: { state: {} } })
  expect(await mine()).toEqual(['1 T01 completed'])
  await db.assignedTasks.updateMany({ data: { finishedAt: new Date(Date.now() - 25 * 3600_000) } })
  expect(await mine()).toEqual([])
})

test('a viewer cannot be given a task', async ({ db }) => {
  const { team, addPlan, assign } = await scene(db)
  await expect(assign(await addPlan(slicedPlan()), 'task-1', team.viewer.id)).rejects.toThrow('only to a member')
})
