import { expect } from 'vitest'
import { DAY_MS } from '@/lib/engine/board/target-date'
import { seenOf } from '@/lib/engine/reviews/seen'
import { slicedPlan } from '@/lib/engine/tasks/testing/sliced-plan'
import { refreshListings } from '@/lib/server/board/refresh-listings'
import { arrangeTeam, blockedPlan, JUSTIFY } from '@/lib/server/inbox/testing/arrange-team'
import { reportToPlan } from '@/lib/server/plans/change-plan'
import { test } from '@/lib/server/testing/database'
import { readCharts } from './read-charts'

const chartsOf = ({ db, viewer, workspace }, period = '30') =>
  readCharts.perform({ db, caller: viewer }, { workspace, period })
const daysAgo = (days) => new Date(Date.now() - days * DAY_MS).toISOString()

const commitOf = (plan, id, more = {}) => ({
  ...{ id, subject: id, author: 'Author', at: daysAgo(2), branch: 'main', mergedAt: daysAgo(1) },
  ...{ links: [{ taskId: plan.tasks[0].id, state: 'named' }], outside: [], outsideCount: 0, ...more },
})

test('approvals and overrides are counted from what people did', async ({ db }) => {
  const team = await arrangeTeam(db, blockedPlan())
  const { send, member, admin } = team
  const asked = await send(member, { type: 'requestReview', reviewerIds: [admin.id] })
  expect((await chartsOf(team)).approvals).toMatchObject({ count: 0, medianMs: null })
  await send(admin, { type: 'review', verdict: 'approved', seen: seenOf(asked) })
  for (const approve of [false, true]) {
    const { justifications, gates } = await send(member, JUSTIFY)
    const { id: justificationId, hash } = justifications.at(-1)
    const runId = gates.deliver.last.runId
    await send(admin, { type: 'decideJustification', justificationId, approve, comment: 'Seen.', hash, runId })
  }
  const { approvals, overrides, merged } = await chartsOf(team)
  expect(approvals.kinds.map(({ kind, count }) => `${kind} ${count}`)).toEqual(['review 1', 'sign-off 0', 'override 1'])
  expect(overrides).toMatchObject([{ name: 'shop', plans: 1, overrides: 1, selfApproved: 0, rejected: 1, skipped: 0 }])
  expect(merged).toEqual([])
})

test('merged commits count once each, and accepting a file does not make one inside', async ({ db }) => {
  const plan = slicedPlan()
  const team = await arrangeTeam(db, plan)
  const stray = (path) => ({ outside: [path], outsideCount: 1 })
  const commits = [
    commitOf(plan, 'inside'),
    commitOf(plan, 'outside', stray('a.ts')),
    commitOf(plan, 'accepted', stray('b.ts')),
    commitOf(plan, 'old', { mergedAt: daysAgo(40) }),
    commitOf(plan, 'undated', { mergedAt: '+100000-01-01T00:00:00.000Z' }),
    commitOf(plan, 'unmerged', { mergedAt: null }),
    commitOf(plan, 'guessed', { links: [{ taskId: plan.tasks[0].id, state: 'suggested' }] }),
  ]
  await reportToPlan(db, team.planId, { type: 'commitsRead', commits })
  await team.send(team.member, { type: 'acceptChanges', commit: 'accepted', paths: ['b.ts'] })
  await team.addPlan({ ...plan, id: 'other', key: 'other', commits: [commitOf(plan, 'inside', stray('c.ts'))] })
  expect((await chartsOf(team)).merged).toMatchObject([{ name: 'shop', inside: 1, accepted: 1, outside: 1 }])
  expect((await chartsOf(team, 'all')).merged).toMatchObject([{ inside: 2 }])
})

test('commits that 0.1.0 read count if they were on the repository’s own branch', async ({ db }) => {
  const plan = slicedPlan()
  const commits = ['main', 'work'].map((branch) => commitOf(plan, branch, { branch, mergedAt: undefined }))
  const team = await arrangeTeam(db, { ...plan, status: 'done', commits })
  await db.mergedCommit.deleteMany()
  await db.$executeRaw`UPDATE "Plan" SET summary = summary - 'version'`
  await refreshListings(db)
  expect((await chartsOf(team)).merged).toMatchObject([{ inside: 1, outside: 0 }])
})
