import { expect } from 'vitest'
import { makePlan } from '@/lib/engine/testing/make-plan'
import { removeMember } from '@/lib/server/members/members'
import { deletePlan } from '@/lib/server/plans/delete-plan'
import { removeRepository } from '@/lib/server/repositories/connect'
import { makeBranchedOrigin, makeScene } from '@/lib/server/core/testing/scene'
import { test } from '@/lib/server/testing/database'
import { makeTeam } from '@/lib/server/testing/team'
import { recordAuditEvent } from './record-event'

test('the database refuses every way to change or drop an entry', async ({ db }) => {
  const { owner, workspace } = await makeTeam(db)
  await recordAuditEvent(db, {
    workspaceId: workspace.id,
    actor: owner,
    type: 'gate.skipped',
    summary: 'skipped a gate',
  })
  const attempts = [
    () => db.auditEvent.updateMany({ data: { summary: 'passed a gate' } }),
    () => db.auditEvent.deleteMany(),
    () => db.$executeRaw`TRUNCATE "AuditEvent"`,
    () => db.workspace.delete({ where: { id: workspace.id } }),
  ]
  for (const attempt of attempts) await expect(attempt()).rejects.toThrow('The audit log cannot be changed')
  expect(await db.auditEvent.findMany()).toMatchObject([{ summary: 'skipped a gate' }])
})

test('entries outlive their plan, their repository and their author’s membership, unchanged', async ({ db }) => {
  const { team, workspace, repositoryId, addPlan } = await makeScene(db, await makeBranchedOrigin())
  const plan = makePlan()
  const { id, key, revision } = plan
  await addPlan(plan)
  await recordAuditEvent(db, {
    workspaceId: team.workspace.id,
    actor: team.member,
    type: 'plan.edited',
    summary: 'edited it',
    plan: { id, key, revision },
  })
  const log = () => db.auditEvent.findMany({ orderBy: { id: 'asc' } })
  const before = await log()
  const call = { db, caller: team.admin }
  await deletePlan.perform(call, { planId: id })
  await removeRepository.perform(call, { repositoryId })
  await removeMember.perform(call, { workspace, userId: team.member.id })
  expect(await db.plan.count()).toBe(0)
  expect((await log()).slice(0, before.length)).toEqual(before)
})
