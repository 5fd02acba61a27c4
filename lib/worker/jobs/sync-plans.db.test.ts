import { expect } from 'vitest'
import { seenOf } from '@/lib/engine/reviews/seen'
import { readInbox } from '@/lib/server/inbox/inbox'
import { settleEdit } from '@/lib/server/publishing/settle-edit'
import { BRANCH, CHECKLIST, KEY, makePublishing, PLAN_FILE, taskFile } from '@/lib/server/publishing/testing/publishing'
import { test } from '@/lib/server/testing/database'

const swap = (old, text) => (file) => file.replace(old, text)
const statuses = (plan) => plan.tasks.map(({ status }) => status)

async function published(db) {
  const publishing = await makePublishing(db)
  await publishing.publish()
  return publishing
}

test('a tick on the plan’s branch and a status on the default one come back, and so does clearing the tick', async ({
  db,
}) => {
  const { rewrite, squash, fetch, view, publish, show } = await published(db)
  await squash()
  await rewrite(BRANCH, { [CHECKLIST]: swap('[ ] T01', '[x] T01') })
  await rewrite('main', { [taskFile(2)]: swap('status: not-started', 'status: Blocked') })
  const plan = await fetch()
  expect(statuses(plan)).toEqual(['completed', 'blocked'])
  expect(plan.tasks[1].statusReason).toContain('Set on main')
  expect((await view()).edits).toEqual([])

  expect((await publish()).failure).toBeNull()
  expect(await show(taskFile(1))).toMatch(/status: completed.*- \[x\]/s)
  await rewrite(BRANCH, { [taskFile(1)]: swap('- [x]', '- [ ]') })
  expect(statuses(await fetch())).toEqual(['not-started', 'blocked'])
})

test('an older publish on the default branch undoes nothing', async ({ db }) => {
  const { origin, command, current, edit, publish, fetch, view, show } = await published(db)
  const first = await origin.git('rev-parse', BRANCH)
  await command({ type: 'setTaskStatus', taskId: (await current()).tasks[0].id, status: 'completed' })
  await edit('delivery.overview', 'Newer.')
  await publish()
  await origin.git('merge', '--squash', first)
  await origin.commit({}, 'Add the plan')
  expect(statuses(await fetch())).toEqual(['completed', 'not-started'])
  expect((await view()).edits).toEqual([])
  expect((await publish()).failure).toBeNull()
  expect(await show(PLAN_FILE)).toContain('Newer.')
})

test('an edit after a squash that restores an older publish exactly is noticed, with no fetch between', async ({
  db,
}) => {
  const { origin, squash, command, current, edit, publish, fetch, view } = await published(db)
  const first = await origin.git('rev-parse', BRANCH)
  await command({ type: 'setTaskStatus', taskId: (await current()).tasks[0].id, status: 'completed' })
  await edit('delivery.overview', 'Newer.')
  await publish()
  await squash()
  await origin.git('checkout', first, '--', PLAN_FILE, CHECKLIST)
  await origin.commit({}, 'Go back')
  expect(statuses(await fetch())).toEqual(['not-started', 'not-started'])
  expect((await view()).edits).toContainEqual(expect.objectContaining({ title: 'Overview' }))
})

test('a status changed on both sides is a conflict that holds up the publish until someone chooses', async ({ db }) => {
  const { rewrite, command, current, publish, show } = await published(db)
  const taskId = (await current()).tasks[0].id
  await command({ type: 'setTaskStatus', taskId, status: 'skipped', reason: 'Not needed.' })
  await rewrite(BRANCH, { [CHECKLIST]: swap('[ ] T01', '[x] T01') })
  expect(await publish()).toMatchObject({ failure: expect.stringContaining('differ'), heldStatuses: [{ taskId }] })
  expect(await show(CHECKLIST)).toContain('[x] T01')
  expect(statuses(await command({ type: 'settleStatus', taskId, status: 'completed', accept: false }))[0]).toBe(
    'skipped',
  )
  await publish()
  expect(await show(CHECKLIST)).toContain('[ ] T01')
})

test('the files say that a sign-off is due, and a tick waits for it through a publish', async ({ db }) => {
  const { asMember, repositoryId, rewrite, edit, fetch, publish, show, command } = await published(db)
  await db.repository.update({ where: { id: repositoryId }, data: { gatePolicy: { signOff: 'always' } } })
  await edit('design.rolloutNotes', 'At once.')
  await rewrite(BRANCH, { [CHECKLIST]: swap('[ ] T01', '[x] T01') })
  expect((await publish()).failure).toBeNull()
  expect(await show(PLAN_FILE)).toContain('waits for a required sign-off')
  expect(await show(taskFile(2))).toContain('The plan waits for its sign-off')
  expect(JSON.parse(await show(`docs/plans/.grounding/${KEY}.json`))['sign-off']).toEqual({ status: 'due' })
  expect(await show(CHECKLIST)).toContain('[x] T01')
  const held = await fetch()
  expect(statuses(held)).toEqual(['not-started', 'not-started'])

  expect(statuses(await command({ type: 'signOff', seen: seenOf(held) }))).toEqual(['completed', 'not-started'])
  await publish()
  expect(await show(PLAN_FILE)).toContain(`**signed off** by ${asMember.caller.name}`)
  expect(await show(taskFile(2))).not.toContain('sign-off')
})

test('gate records are never synced, and a tick cannot pass a gate that is due', async ({ db }) => {
  const { rewrite, edit, fetch, view, publish, show, command } = await published(db)
  const record = `docs/plans/.grounding/${KEY}.json`
  const { gates, tasks } = await edit('design.approach', 'Another approach.')
  await publish()
  await rewrite(BRANCH, {
    [record]: swap(/"outdated"/g, '"checked"'),
    [PLAN_FILE]: swap('has not passed', 'has passed'),
    [CHECKLIST]: swap('[ ] T01', '[x] T01'),
  })
  const plan = await fetch()
  expect([plan.gates, statuses(plan)[0], (await view()).edits]).toEqual([gates, 'not-started', []])
  const settle = { type: 'settleStatus', taskId: tasks[0].id, status: 'completed' }
  await expect(command({ ...settle, accept: true })).rejects.toThrow('is due again')
  await command({ ...settle, accept: false })
  await publish()
  expect(await show(record)).toContain('"outdated"')
  expect(await show(PLAN_FILE)).toContain('has not passed')
})

test('another edit is a proposal, which outlives a publish, changes the plan once accepted, and is written over once refused', async ({
  db,
}) => {
  const { rewrite, edit, fetch, view, settle, publish, show, current } = await published(db)
  await rewrite(BRANCH, { [PLAN_FILE]: swap('- Step 1 of an export is kept', '- Step 1 of an export is safe') })
  expect((await fetch()).design.units[0].criteria[0].text).toContain('is kept')
  await edit('unit.u2.name', 'Renamed')
  await publish()
  expect(await show(PLAN_FILE)).toMatch(/is safe.*Renamed/s)
  expect((await view()).edits).toMatchObject([{ isConflict: false, changesPlan: true, source: { branch: BRANCH } }])
  await settle(true)
  const { design, gates } = await current()
  expect(design.units[0].criteria).toEqual([{ id: 'c1', text: 'Step 1 of an export is safe after a restart' }])
  expect([design.units[1].name, gates.deliver.status, (await view()).edits]).toEqual(['Renamed', 'outdated', []])

  await rewrite(BRANCH, { [PLAN_FILE]: swap('Keep queued exports.', 'Unwanted.') })
  await fetch()
  await settle(false)
  await publish()
  expect(await show(PLAN_FILE)).not.toContain('Unwanted.')
  expect((await view()).edits).toEqual([])
})

test('text edited on both sides is a conflict, neither is overwritten, and a choice about older text is refused', async ({
  db,
}) => {
  const { rewrite, edit, view, settle, publish, show, current, asMember, planId } = await published(db)
  await rewrite(BRANCH, { [PLAN_FILE]: swap('Keep queued exports.', 'Theirs.') })
  await edit('delivery.overview', 'Ours.')
  expect((await publish()).failure).toContain('differ in 1 place')
  expect(await show(PLAN_FILE)).toContain('Theirs.')
  const [conflict] = (await view()).edits
  expect(conflict).toMatchObject({ isConflict: true, ours: '## Overview\n\nOurs.', theirs: '## Overview\n\nTheirs.' })
  await edit('delivery.overview', 'Ours, again.')
  await expect(settleEdit.perform(asMember, { planId, editId: conflict.id, accept: true })).rejects.toThrow(
    'since you looked',
  )
  await settle(true)
  expect((await current()).delivery.overview).toBe('Theirs.')
  expect((await publish()).failure).toBeNull()
})

test('unknown keys, unknown sections, line endings and a kept note survive a republish, from either branch', async ({
  db,
}) => {
  const { rewrite, squash, edit, fetch, settle, view, publish, show, command, current } = await published(db)
  await squash()
  await rewrite('main', {
    [PLAN_FILE]: (text) => text.replace('type: plan', '$&\nowner: ops').replaceAll('\n', '\r\n'),
  })
  await rewrite(BRANCH, {
    [PLAN_FILE]: (text) => `${text}\n## Review\n\nLooks right.\n`,
    [taskFile(1)]: swap('\n\n## Test Scenarios', '\n4. Run the linter.$&'),
    [CHECKLIST]: (text) => `${text}\n## Report\n\nHalf way.\n`,
  })
  await fetch()
  expect((await view()).edits).toMatchObject([{ title: 'Steps', changesPlan: false }])
  await settle(true)
  await edit('delivery.overview', 'Newer.')
  await command({ type: 'setTaskStatus', taskId: (await current()).tasks[0].id, status: 'completed' })
  await publish()
  const text = await show(PLAN_FILE)
  expect(text).toMatch(/type: plan\r\nowner: ops\r\n.*Newer\..*## Review\r\n\r\nLooks right\.$/s)
  expect(text).not.toMatch(/[^\r]\n/)
  expect(await show(taskFile(1))).toMatch(/status: completed.*4\. Run the linter/s)
  expect(await show(CHECKLIST)).toMatch(/\[x\] T01.*Half way/s)
  expect(await view()).toMatchObject({ edits: [], unpublished: [] })
})

test('broken YAML warns with its line and cannot be accepted, an unknown status warns, and ticks still come back', async ({
  db,
}) => {
  const { rewrite, fetch, view, settle, faults } = await published(db)
  await rewrite(BRANCH, {
    [PLAN_FILE]: swap(/^title: .*/m, 'title: Exports: kept'),
    [taskFile(1)]: swap('- [ ]', '- [X]'),
    [taskFile(2)]: swap('not-started', 'nearly'),
  })
  expect(statuses(await fetch())).toEqual(['completed', 'not-started'])
  expect(await faults()).toMatchObject([
    { category: 2, trigger: expect.stringContaining('Line 4') },
    { trigger: expect.stringContaining('T02 has the status “nearly”') },
  ])
  expect((await view()).edits).toMatchObject([{ title: 'title', problem: expect.stringContaining('not valid YAML') }])
  await expect(settle(true)).rejects.toThrow('not valid YAML')
})

test('an unknown context source warns as user input, and an unclear one cannot be kept', async ({ db }) => {
  const { rewrite, fetch, settle, faults } = await published(db)
  const input = `docs/plans/.input/${KEY}-input.md`
  await rewrite(BRANCH, { [input]: swap('user-prompt', 'other') })
  await fetch()
  await expect(settle(true)).rejects.toThrow('is none of user-prompt')
  await rewrite(BRANCH, { [input]: swap('source: other', 'source: ticket') })
  await fetch()
  await settle(true)
  expect(await faults()).toMatchObject([{ category: 3 }, { category: 3, recovery_attempted: 'It counts as document.' }])
})

test('conflicts and proposals wait in the inbox until they are decided, withdrawn or made moot', async ({ db }) => {
  const { rewrite, fetch, settle, edit, command, asMember } = await published(db)
  const { slug: workspace } = await db.workspace.findFirstOrThrow({ where: { plans: { some: {} } } })
  const inbox = async () => (await readInbox.perform(asMember, { workspace })).items.map(({ summary }) => summary)
  const found = (what) => [`found ${what} in the plan’s files`]
  const retitle = async (title) => {
    await rewrite(BRANCH, { [PLAN_FILE]: swap(/^title: .*/m, `title: ${title}`) })
    return fetch()
  }
  const { title, tasks } = await fetch()
  await retitle('Theirs')
  expect(await inbox()).toEqual(found('1 proposal'))
  await retitle(title)
  expect(await inbox()).toEqual([])

  await retitle('Theirs')
  await edit('plan.title', 'Ours')
  expect(await inbox()).toEqual(found('1 conflict'))
  await edit('plan.title', 'Theirs')
  expect(await inbox()).toEqual([])

  await command({ type: 'setTaskStatus', taskId: tasks[0].id, status: 'completed' })
  await rewrite(BRANCH, { [taskFile(1)]: (text) => `${text.replace('not-started', 'blocked')}- A note\n` })
  await fetch()
  expect(await inbox()).toEqual(found('1 conflict and 1 proposal'))
  await settle(false)
  expect(await inbox()).toEqual(found('1 conflict'))
  await command({ type: 'settleStatus', taskId: tasks[0].id, status: 'blocked', accept: false })
  expect(await inbox()).toEqual([])
})

test('a proposal can still be accepted after a new title has moved its file', async ({ db }) => {
  const { rewrite, fetch, view, edit, current, asMember, planId } = await published(db)
  await rewrite(BRANCH, { [PLAN_FILE]: swap('## Overview\n\n', '$&In short. ') })
  await fetch()
  const [{ id: editId }] = (await view()).edits
  await edit('plan.title', 'Another title')
  await settleEdit.perform(asMember, { planId, editId, accept: true })
  expect((await current()).delivery.overview).toMatch(/^In short/)
})
