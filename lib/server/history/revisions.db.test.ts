import { randomUUID } from 'node:crypto'
import fc from 'fast-check'
import { expect } from 'vitest'
import { contentOf } from '@/lib/engine/history/content'
import { versionOf } from '@/lib/engine/plan/fields'
import { seenOf } from '@/lib/engine/reviews/seen'
import { awaitingSignOff } from '@/lib/engine/reviews/testing/reviewed'
import { after, makeDesign, makePlan, makeUnit } from '@/lib/engine/testing/make-plan'
import { makeBranchedOrigin, makeScene } from '@/lib/server/core/testing/scene'
import { loadPlan } from '@/lib/server/plans/load-plan'
import { rulesOf } from '@/lib/server/plans/rules-of'
import { planAfterCommand } from '@/lib/server/plans/testing/send-command'
import { setGateLevel, setSignOffRule } from '@/lib/server/repositories/policy-settings'
import { test } from '@/lib/server/testing/database'
import { compareRevisions, contentAt, listRevisions, restoreRevision } from './revisions'

async function given(db, stored = makePlan()) {
  const scene = await makeScene(db, await makeBranchedOrigin())
  const planId = await scene.addPlan(stored)
  const call = { db, caller: scene.team.admin }
  const now = async () => (await loadPlan(db, planId)).plan
  const send = (command) => planAfterCommand(call, { planId, idempotencyKey: randomUUID(), command })
  const edit = async (field, value) => send({ type: 'edit', field, value, version: versionOf(await now(), field) })
  return { ...scene, stored, planId, call, now, send, edit }
}

test('every revision reads back as it was, after any run of changes', async ({ db }) => {
  const { stored, now, send, edit } = await given(db)
  const plans = [stored]
  const steps = fc.sample(fc.tuple(fc.nat(4), fc.string({ unit: 'grapheme' })), { seed: 3, numRuns: 25 })
  for (const [index, [choice, text]] of steps.entries()) {
    const unitId = plans.at(-1).design.units[0]?.id
    if (choice === 0 || !unitId) await send({ type: 'addUnit', unitId: `new-${index}` })
    else if (choice === 1) await send({ type: 'removeUnit', unitId })
    else if (choice === 2) await edit(`unit.${unitId}.goal`, text)
    else if (choice === 3) await edit('delivery.tierPreference', index % 2 ? 'deep' : null)
    else await edit('scope.problem', text)
    plans.push(await now())
  }
  for (const plan of plans) expect(await contentAt(db, plans.at(-1), plan.revision)).toEqual(contentOf(plan))
})

test('in a plan of 1,000 tasks a tick stores nothing, and an edit only its own unit', async ({ db }) => {
  const units = Array.from({ length: 200 }, (_, index) =>
    makeUnit(index + 1, {
      criteria: [...'abcde'].map((letter) => ({ id: `c${index}${letter}`, text: `Step ${index} keeps ${letter}` })),
    }),
  )
  const { stored, send, edit } = await given(
    db,
    after({ ...makePlan(), design: makeDesign(units), gates: settled() }, { type: 'createTasks' }),
  )
  expect(stored.tasks).toHaveLength(1000)
  await send({ type: 'setTaskStatus', taskId: stored.tasks[0].id, status: 'completed' })
  expect(await db.planPart.count()).toBe(0)
  const { revision } = await edit('unit.u7.goal', 'Other.')
  await send({ type: 'setTaskStatus', taskId: stored.tasks[1].id, status: 'completed' })
  expect(await db.planPart.findMany({ where: { revision: { gte: revision } } })).toMatchObject([{ part: 'unit.u7' }])
})

/** Passed gates that are tied to no text, which spares checking 200 units four times. */
function settled() {
  return Object.fromEntries(Object.entries(makePlan().gates).map(([id, gate]) => [id, { ...gate, hash: null }]))
}

test('the list names who changed the text, and leaves out what followed from it', async ({ db }) => {
  const { stored, planId, call, edit } = await given(db)
  await edit('scope.problem', 'Exports vanish.')
  await edit('plan.mode', 'detailed')
  expect(await listRevisions.perform(call, { planId })).toMatchObject({
    hasMore: false,
    revisions: [
      {
        version: 2,
        previous: stored.revision,
        event: { actorName: 'Admin', summary: 'edited the problem of the Scope' },
      },
      { version: 1, revision: stored.revision, previous: null },
    ],
  })
  expect(await listRevisions.perform(call, { planId, limit: 1 })).toMatchObject({
    hasMore: true,
    revisions: [{ version: 2, previous: stored.revision }],
  })
})

test('a plan stored without revisions has a history from its first review on, and says so of the rest', async ({
  db,
}) => {
  const { stored, planId, call, send, edit } = await given(db)
  const reviewed = await send({ type: 'review', verdict: 'approved', seen: seenOf(stored) })
  await edit('plan.mode', 'detailed')
  await edit('design.rolloutNotes', 'At once.')
  const from = reviewed.reviewing.reviews[0].revision
  expect(await compareRevisions.perform(call, { planId, from })).toMatchObject([{ sections: [{ after: 'At once.' }] }])
  await expect(compareRevisions.perform(call, { planId, from: 1 })).rejects.toThrow('not kept that far back')
  await expect(compareRevisions.perform(call, { planId, from, to: 999 })).rejects.toThrow('no such version')
})

test('a restore can be sent twice, and can be undone', async ({ db }) => {
  const { stored, planId, call, now, edit } = await given(db)
  const edited = await edit('design.approach', 'Use a table.')
  const restore = (revision) => restoreRevision.perform(call, { planId, revision })
  expect(await restore(stored.revision)).toEqual(await restore(stored.revision))
  expect((await now()).design).toEqual(stored.design)
  await restore(edited.revision)
  expect((await now()).design).toEqual(edited.design)
})

test('the sign-off rule outlives a change of gate level, and dropping it frees the plans that wait', async ({ db }) => {
  const { repositoryId, call, now } = await given(db, awaitingSignOff())
  await setSignOffRule.perform(call, { repositoryId, rule: 'always' })
  await setGateLevel.perform(call, { repositoryId, gate: 'define', level: 'gatekeeper' })
  expect((await rulesOf(db, repositoryId)).policy).toEqual({ signOff: 'always', define: 'gatekeeper' })
  expect((await now()).reviewing.signOffDue).not.toBeNull()
  await setSignOffRule.perform(call, { repositoryId, rule: 'HIGH' })
  expect((await now()).reviewing.signOffDue).toBeNull()
})
