import { expect } from 'vitest'
import { makeArtifacts, makeCitation, makeDesign, makePlan, makeUnit } from '@/lib/engine/testing/make-plan'
import { arrangeTeam } from '@/lib/server/inbox/testing/arrange-team'
import { deletePlan } from '@/lib/server/plans/delete-plan'
import { readBoard } from '@/lib/server/board/read-board'
import { test } from '@/lib/server/testing/database'
import { collisionsOf } from './find-collisions'

const filesAt = (paths: string[]) => paths.map((path) => ({ path, intent: 'modify' }))

function planOn(key: string, changes: string[], cites = ['cited-by-all.ts']) {
  const patterns = cites.map((path) => ({ id: path, summary: 'Like this.', citation: makeCitation(path) }))
  const design = makeDesign([makeUnit(1, { files: filesAt(changes) })])
  return { ...makePlan('develop', { design, research: { ...makeArtifacts().research, patterns } }), key }
}

const seenFrom = async (db, { id }) => (await collisionsOf(db, id)).plans.map(({ key, files }) => ({ [key]: files }))

test('two plans that change one file warn on both and on their cards, however the path was typed', async ({ db }) => {
  const [one, other] = [planOn('one', ['src/a.ts', 'src/b.ts']), planOn('other', ['`./src/a.ts:12`'])]
  const { addPlan, workspace, viewer } = await arrangeTeam(db, one)
  await addPlan(other)
  await addPlan(planOn('apart', ['src/c.ts']))
  expect(await seenFrom(db, one)).toEqual([{ other: [{ path: 'src/a.ts', changedBy: 'both' }] }])
  expect(await seenFrom(db, other)).toEqual([{ one: [{ path: 'src/a.ts', changedBy: 'both' }] }])
  const { columns } = await readBoard.perform({ db, caller: viewer }, { workspace })
  expect(
    Object.fromEntries(columns.flatMap(({ plans }) => plans).map(({ key, collision }) => [key, collision])),
  ).toEqual({
    one: { key: 'other', path: 'src/a.ts', bothChange: true },
    other: { key: 'one', path: 'src/a.ts', bothChange: true },
    apart: null,
  })
})

test('a plan that changes what another cites warns on both', async ({ db }) => {
  const [changer, citer] = [planOn('changer', ['a.ts']), planOn('citer', ['b.ts'], ['a.ts'])]
  await (await arrangeTeam(db, changer)).addPlan(citer)
  expect(await seenFrom(db, changer)).toEqual([{ citer: [{ path: 'a.ts', changedBy: 'this' }] }])
  expect(await seenFrom(db, citer)).toEqual([{ changer: [{ path: 'a.ts', changedBy: 'other' }] }])
})

test('changing the same file outranks any number of cited ones, in the list and on the card', async ({ db }) => {
  const one = planOn('one', ['a.ts', 'b.ts', 'z.ts'])
  const { addPlan, workspace, viewer } = await arrangeTeam(db, one)
  await addPlan(planOn('citer', ['c.ts'], ['a.ts', 'b.ts']))
  await addPlan(planOn('rival', ['z.ts']))
  expect((await seenFrom(db, one)).flatMap(Object.keys)).toEqual(['rival', 'citer'])
  const { columns } = await readBoard.perform({ db, caller: viewer }, { workspace })
  expect(
    Object.fromEntries(columns.flatMap(({ plans }) => plans).map((card) => [card.key, card.collision])),
  ).toMatchObject({
    one: { key: 'rival', bothChange: true },
    citer: { key: 'one', bothChange: false },
  })
})

test('a folder or a glob collides with the files in it, on both plans and their cards', async ({ db }) => {
  const files = planOn('files', ['src/a.ts', 'src/b.py', 'src2/c.ts'], ['app/(shop)/page.tsx'])
  const [folder, glob] = [planOn('folder', ['src/', 'app/(shop)']), planOn('glob', ['**/*.{py,rb}'])]
  const { addPlan, workspace, viewer } = await arrangeTeam(db, files)
  for (const plan of [folder, glob, planOn('apart', ['src2/*.md'])]) await addPlan(plan)
  const [a, b] = ['src/a.ts', 'src/b.py'].map((path) => ({ path, changedBy: 'both' }))
  const page = (changedBy) => ({ path: 'app/(shop)/page.tsx', changedBy })
  expect(await seenFrom(db, files)).toEqual([{ folder: [page('other'), a, b] }, { glob: [b] }])
  expect(await seenFrom(db, folder)).toEqual([{ files: [page('this'), a, b] }])
  expect(await seenFrom(db, glob)).toEqual([{ files: [b] }])
  const { columns } = await readBoard.perform({ db, caller: viewer }, { workspace })
  const colliding = columns.flatMap(({ plans }) => plans).filter(({ collision }) => collision)
  expect(colliding.map(({ key }) => key).sort()).toEqual(['files', 'folder', 'glob'])
})

test('citing the same file, or changing it in another repository, is no collision', async ({ db }) => {
  const one = planOn('one', ['a.ts'])
  const { addPlan, otherRepositoryId } = await arrangeTeam(db, one)
  await addPlan(planOn('other', ['b.ts']))
  await addPlan(planOn('elsewhere', ['a.ts']), otherRepositoryId)
  expect(await seenFrom(db, one)).toEqual([])
})

test('a collision ends when a plan ends, drops the file or is deleted, and is back when it reopens', async ({ db }) => {
  const other = planOn('other', ['a.ts'])
  const { addPlan, send, owner, planId } = await arrangeTeam(db, planOn('one', ['a.ts']))
  await addPlan(other)
  const countAfter = async (command) => (await send(owner, command), (await seenFrom(db, other)).length)
  expect(await countAfter({ type: 'end', as: 'archived' })).toBe(0)
  expect(await collisionsOf(db, planId)).toEqual({ plans: [], more: false })
  expect(await countAfter({ type: 'reopen' })).toBe(1)
  expect(await countAfter({ type: 'edit', field: 'unit.u1.files', value: filesAt(['b.ts']), version: 1 })).toBe(0)
  expect(await countAfter({ type: 'edit', field: 'unit.u1.files', value: filesAt(['a.ts']), version: 2 })).toBe(1)
  await deletePlan.perform({ db, caller: owner }, { planId })
  expect(await seenFrom(db, other)).toEqual([])
})

test('of many colliding plans, twenty are listed and the rest are owned up to', async ({ db }) => {
  const one = planOn('one', ['a.ts'])
  const { addPlan } = await arrangeTeam(db, one)
  for (let number = 0; number < 21; number++) await addPlan({ ...one, id: `other-${number}`, key: `other-${number}` })
  const { plans, more } = await collisionsOf(db, one.id)
  expect([plans.length, more]).toEqual([20, true])
})
