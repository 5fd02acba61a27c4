import { expect } from 'vitest'
import { findSubject, WHOLE_PLAN } from '@/lib/engine/comments/subject'
import { after, afterEdit, afterRun, makePlan } from '@/lib/engine/testing/make-plan'
import { listAuditLog } from '@/lib/server/audit-log/read-audit-log'
import { arrangeTeam } from '@/lib/server/inbox/testing/arrange-team'
import { loadPlan } from '@/lib/server/plans/load-plan'
import { readPlanHistory } from '@/lib/server/plans/read-plan'
import { test } from '@/lib/server/testing/database'
import { addComment, deleteComment, editComment, readThreads, resolveThread } from './comments'

async function arrange(db, plan = makePlan('develop')) {
  const scene = await arrangeTeam(db, plan)
  const { planId, workspace, viewer } = scene
  return {
    ...scene,
    act: (operation, caller, input) => operation.perform({ db, caller }, { planId, ...input }),
    threads: () => readThreads.perform({ db, caller: viewer }, { workspace, key: plan.key }),
  }
}

test('a viewer comments on an ended plan, and the plan stays as it was', async ({ db }) => {
  const ended = after(makePlan('develop'), { type: 'end', as: 'archived' })
  const { comment, threads, counts, viewer, planId } = await arrange(db, ended)
  await comment(viewer, 'Why was this dropped, @Owner?', { kind: 'section', id: 'scope.problem' })
  expect(await threads()).toMatchObject([{ about: 'Problem', comments: [{ author: viewer }] }])
  expect(await counts()).toEqual([1, 0, 0, 0])
  expect((await loadPlan(db, planId)).plan).toEqual(ended)
})

test('a thread follows its subject through edits, and says what it was about once that is gone', async ({ db }) => {
  const { comment, threads, send, member } = await arrange(db)
  await comment(member, 'Too broad', { kind: 'criterion', id: 'c2' })
  const criteria = [
    { id: 'new', text: 'Comes first' },
    { id: 'c2', text: 'Reworded' },
  ]
  const edited = await send(member, { type: 'edit', field: 'unit.u2.criteria', value: criteria, version: 1 })
  expect(findSubject(edited, (await threads())[0].subject).about).toBe('Criterion of U2: Reworded')
  const without = await send(member, { type: 'removeUnit', unitId: 'u2' })
  const [thread] = await threads()
  expect(findSubject(without, thread.subject)).toBeNull()
  expect(thread.about).toBe('Criterion of U2: Step 2 of an export is kept after a restart')
  await comment(member, 'Gone now', { threadId: thread.id })
  await expect(comment(member, 'Too late', { kind: 'unit', id: 'u2' })).rejects.toThrow('or was removed')
})

test('a task keeps its threads when the plan is sliced again', () => {
  const sliced = after(makePlan(), { type: 'createTasks' })
  const subject = { kind: 'task', id: sliced.tasks[1].id }
  let plan = afterEdit(sliced, 'unit.u2.criteria', [
    { id: 'new', text: 'A new export is listed' },
    { id: 'c2', text: 'A reworded export is kept' },
  ])
  for (const gate of ['develop', 'deliver']) plan = afterRun(after(plan, { type: 'runGate', gate }))
  plan = after(plan, { type: 'createTasks' })
  expect(plan.tasks).toHaveLength(3)
  expect(findSubject(plan, subject).about).toMatch(/reworded export/i)
})

test('only its author edits or deletes a comment, and a thread goes with its last one', async ({ db }) => {
  const { act, comment, threads, owner, viewer } = await arrange(db)
  const commentId = await comment(viewer, 'First')
  const reply = await comment(owner, 'Second', { threadId: commentId })
  await expect(act(editComment, owner, { commentId, text: 'Mine' })).rejects.toThrow('Only its author')
  await expect(act(deleteComment, owner, { commentId })).rejects.toThrow('Only its author')
  await act(editComment, owner, { commentId: reply, text: 'Changed' })
  await act(deleteComment, viewer, { commentId })
  expect(await threads()).toMatchObject([{ comments: [{ text: 'Changed', edited: true }] }])
  await act(deleteComment, owner, { commentId: reply })
  expect(await threads()).toEqual([])
})

test('mentions follow the text, and leave out its author and outsiders', async ({ db }) => {
  const { act, comment, counts, member } = await arrange(db)
  const commentId = await comment(member, '@Owner @Owner @Member @Outsider')
  expect([await counts(), await db.inboxItem.count()]).toEqual([[1, 0, 0, 0], 1])
  await act(editComment, member, { commentId, text: '@Viewer' })
  expect(await counts()).toEqual([0, 0, 0, 1])
  await act(deleteComment, member, { commentId })
  expect(await counts()).toEqual([0, 0, 0, 0])
})

test('replying clears one’s own mention, resolving clears all, and a reply reopens', async ({ db }) => {
  const { act, comment, counts, threads, owner, member, viewer } = await arrange(db)
  const threadId = await comment(member, '@Owner @Admin which one?')
  await comment(owner, 'The first', { threadId })
  expect(await counts()).toEqual([0, 1, 0, 0])
  await act(resolveThread, viewer, { threadId, resolved: true })
  expect([await counts(), (await threads())[0].resolvedBy]).toEqual([[0, 0, 0, 0], 'Viewer'])
  await comment(member, 'One more thing', { threadId })
  expect((await threads())[0].resolvedBy).toBeNull()
})

test('a comment sent twice at once is posted once, and a blank or overlong one is refused', async ({ db }) => {
  const { act, comment, threads, member } = await arrange(db)
  const input = { commentId: 'once', to: WHOLE_PLAN, text: 'Hello' }
  await Promise.all([act(addComment, member, input), act(addComment, member, input)])
  await expect(act(addComment, member, { ...input, text: 'Other' })).rejects.toThrow('earlier try')
  await expect(comment(member, ' \u200b')).rejects.toThrow('cannot be blank')
  await expect(comment(member, 'x'.repeat(50_001))).rejects.toThrow('at most 50,000')
  expect(await threads()).toMatchObject([{ comments: [{ text: 'Hello' }] }])
})

test('a thread cannot be reached through a plan of another workspace', async ({ db }) => {
  const { act, comment, addPlan, member, outsider, otherWorkspace, otherRepositoryId } = await arrange(db)
  const threadId = await comment(member, 'Ours')
  const theirs = makePlan('develop')
  const planId = await addPlan(theirs, otherRepositoryId)
  await expect(act(resolveThread, outsider, { planId, threadId, resolved: true })).rejects.toThrow('deleted')
  await expect(act(addComment, outsider, { planId, commentId: 'c', to: { threadId }, text: 'Hi' })).rejects.toThrow(
    'deleted',
  )
  const input = { workspace: otherWorkspace.slug, key: theirs.key }
  expect(await readThreads.perform({ db, caller: outsider }, input)).toEqual([])
})

test('the audit log files comments under their plan, whose numbered history stays without them', async ({ db }) => {
  const { comment, act, viewer, workspace } = await arrange(db)
  await comment(viewer, 'One')
  await comment(viewer, 'Two')
  const { key, title } = makePlan('develop')
  const { entries } = await act(listAuditLog, viewer, { workspace, plan: key })
  const entry = { summary: 'commented on “The whole plan”', planKey: key, planTitle: title }
  expect(entries).toMatchObject([entry, entry])
  expect(await act(readPlanHistory, viewer, {})).toEqual([])
})
