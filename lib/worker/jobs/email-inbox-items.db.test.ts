import { afterAll, beforeEach, expect, vi } from 'vitest'
import { environment } from '@/lib/server/core/environment'
import { startMailServer } from '@/lib/server/core/testing/mail-server'
import { readInboxEmail, setInboxEmail } from '@/lib/server/inbox-email/email-setting'
import { arrangeTeam, blockedPlan, JUSTIFY } from '@/lib/server/inbox/testing/arrange-team'
import { changeRole, removeMember } from '@/lib/server/members/members'
import { test } from '@/lib/server/testing/database'
import { emailInboxItems } from './email-inbox-items'

const mail = await startMailServer()
for (const [name, value] of Object.entries(mail.variables)) vi.stubEnv(name, value)
const working = environment().mail
afterAll(() => mail.stop())
beforeEach(() => {
  mail.received.length = 0
  environment().mail = working
})

async function arrange(db, plan = blockedPlan()) {
  const team = await arrangeTeam(db, plan)
  const choose = (caller, isOn) => setInboxEmail.perform({ db, caller }, { workspace: team.workspace, isOn })
  for (const person of [team.admin, team.member]) await choose(person, true)
  /** Runs each queued job twice at once, and leaves it queued. Gives who has had mail so far. */
  async function work() {
    const jobs = await db.$queryRaw`SELECT key FROM graphile_worker.jobs WHERE task_identifier = 'email-inbox-items'`
    await Promise.all([...jobs, ...jobs].map(({ key }) => emailInboxItems(db, JSON.parse(key))))
    const users = await db.user.findMany()
    return mail.received.flatMap(({ to }) => to.map((address) => users.find(({ email }) => email === address)?.name))
  }
  return { ...team, choose, work }
}

test('new items come in one email, once, to those alone who asked for email', async ({ db }) => {
  const { send, comment, member, work } = await arrange(db)
  await send(member, JUSTIFY)
  await comment(member, '@Admin and @Owner, see above')
  expect(await work()).toEqual(['Admin'])
  expect(mail.received[0].text).toContain('Subject: [Groundplan] 2 new items: Keep queued exports')
  expect(mail.received[0].text).toMatch(
    /- Member asked to override.*\s+http\S+inbox\?item=3D2027-01-04-001.justification/,
  )
  await send(member, { type: 'setPriority', priority: 'high' })
  expect(await work()).toEqual(['Admin'])
})

const ENDINGS = {
  'it was settled': ({ send, member }) => send(member, { type: 'end', as: 'archived' }),
  'they turned email off': ({ choose, admin }) => choose(admin, false),
  'they were removed': ({ db, owner, admin, workspace }) =>
    removeMember.perform({ db, caller: owner }, { workspace, userId: admin.id }),
  'they can no longer answer': ({ db, owner, admin, workspace }) =>
    changeRole.perform({ db, caller: owner }, { workspace, userId: admin.id, role: 'viewer' }),
}

test.for(Object.entries(ENDINGS))('nothing is sent after %s', async ([, end], { db }) => {
  const team = await arrange(db)
  await team.send(team.member, JUSTIFY)
  await end(team)
  expect(await team.work()).toEqual([])
})

test('an email that the mail server refused is sent by the next try', async ({ db }) => {
  const { send, planId, admin, member, work } = await arrange(db)
  await send(member, JUSTIFY)
  environment().mail = { ...working, url: working.url.replace(/:p[^@]+@/, ':wrong@') }
  await expect(emailInboxItems(db, { planId, userId: admin.id })).rejects.toThrow('Wrong password')
  environment().mail = working
  expect(await work()).toEqual(['Admin'])
})

test('a title stays text: it adds no header, no line, no markup and no encoded word', async ({ db }) => {
  const title = '<b>Hi</b>\r\nBcc: other@example.test\r\n\r\n=?utf-8?q?Urgent?='
  const { send, member, work } = await arrange(db, { ...blockedPlan(), title })
  await send(member, JUSTIFY)
  expect(await work()).toEqual(['Admin'])
  const [{ text }] = mail.received
  expect(text).toContain('Content-Type: text/plain')
  expect(text).toContain('<b>Hi</b> Bcc: other@example.test')
  expect(text).not.toMatch(/^Bcc|text\/html|=\?utf-8\?q\?Urgent/m)
})

test('it is off at first, and says so when the server has no mail', async ({ db }) => {
  const { choose, viewer, workspace } = await arrange(db)
  environment().mail = null
  expect(await readInboxEmail.perform({ db, caller: viewer }, { workspace })).toEqual({ isOn: false, canSend: false })
  await expect(choose(viewer, true)).rejects.toThrow('no mail set up')
})
