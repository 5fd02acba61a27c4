import { execFileSync } from 'node:child_process'
import { rm, symlink, writeFile } from 'node:fs/promises'
import path from 'node:path'
import { expect } from 'vitest'
import { planFiles } from '@/lib/formats/plan-files'
import { answerFolderOffer, readFolderOffer } from '@/lib/server/publishing/folder-offer'
import { BRANCH, KEY, makePublishing, PLAN_FILE, taskFile } from '@/lib/server/publishing/testing/publishing'
import { contentHash } from '@/lib/server/publishing/tracking'
import { cacheFolders } from '@/lib/server/repositories/ensure-clone'
import { readRepositorySettings } from '@/lib/server/repositories/policy-settings'
import { proveSigningKey, setCommitter } from '@/lib/server/repositories/remote-settings'
import { test } from '@/lib/server/testing/database'

const INDEX = 'docs/plans/index.md'
const indexOf = (...ids) => `| Plan ID | Title |\n| --- | --- |\n${ids.map((id) => `| ${id} | Other |\n`).join('')}`

test('a publish is one commit of every file on the plan’s branch, leaves the rest alone, and is not repeated for nothing', async ({
  db,
}) => {
  const { origin, publish, current, view, show } = await makePublishing(db)
  const main = await origin.head()
  const { last } = await publish()
  expect(last).toMatchObject({ branch: BRANCH, commit: await origin.git('rev-parse', BRANCH), by: 'Member' })
  expect(await origin.git('log', '--format=%P %an', `main..${BRANCH}`)).toBe(`${main} Member`)
  const paths = planFiles(await current()).map((file) => file.path)
  expect((await origin.git('diff', '--name-only', 'main', BRANCH)).split('\n')).toEqual(paths.sort())
  expect([await origin.head(), await origin.git('status', '--porcelain')]).toEqual([main, ''])
  expect(await view()).toMatchObject({ unpublished: [], indexesChanged: false, edits: [] })
  const hash = contentHash(`${await show(PLAN_FILE)}\r\n`)
  expect(await db.publishedFile.findMany({ where: { hash } })).toMatchObject([
    { path: PLAN_FILE, commit: last.commit, gatePassed: true, hasOtherEdits: false },
  ])
  expect((await publish()).last).toEqual(last)
})

test('a later publish merges the default branch in, keeps the branch’s code, and takes the index from the default branch', async ({
  db,
}) => {
  const { origin, publish, rewrite, edit, show, view } = await makePublishing(db, { [INDEX]: indexOf('first') })
  await publish()
  await rewrite(BRANCH, { 'src/queue.ts': (text) => text.replace('one', 'ONE') })
  await rewrite('main', {
    'src/queue.ts': (text) => text.replace('five', 'FIVE'),
    [INDEX]: () => indexOf('first', 'second'),
  })
  const tips = await origin.git('rev-parse', BRANCH, 'main')
  await edit('plan.title', 'Keep exports')
  expect((await view()).unpublished).toContain(`docs/plans/${KEY}-keep-exports.md`)

  expect((await publish()).failure).toBeNull()
  expect(await origin.git('rev-parse', `${BRANCH}^1`, `${BRANCH}^2`)).toBe(tips)
  expect(await show('src/queue.ts')).toBe('ONE\ntwo\nthree\nfour\nFIVE')
  expect(await show(INDEX)).toBe(`${indexOf('first', 'second')}| [${KEY}](${KEY}-keep-exports.md) | Keep exports |`)
  await expect(show(PLAN_FILE)).rejects.toThrow()
})

test('code that both branches changed stops the publish, and is named', async ({ db }) => {
  const { origin, publish, rewrite } = await makePublishing(db)
  await publish()
  await rewrite(BRANCH, { 'src/queue.ts': () => 'ours\n' })
  await rewrite('main', { 'src/queue.ts': () => 'theirs\n' })
  const tip = await origin.git('rev-parse', BRANCH)
  expect((await publish()).failure).toContain('both changed src/queue.ts')
  expect(await origin.git('rev-parse', BRANCH)).toBe(tip)
})

test('a refused push is tried once more, stops with its cause, and can be repeated', async ({ db }) => {
  const { origin, publish, faults } = await makePublishing(db)
  await origin.branch(BRANCH)
  expect(await publish()).toMatchObject({ job: null, last: null, failure: expect.stringContaining('checked out') })
  expect(await faults()).toMatchObject([
    { category: 4, outcome: 'terminated', recovery_attempted: 'It was tried once more.' },
  ])
  await origin.switchTo('main')
  expect(await publish()).toMatchObject({ failure: null, last: { commit: await origin.git('rev-parse', BRANCH) } })
})

test('a push that landed unrecorded is recognised, even without the clone, and not taken for someone’s edit', async ({
  db,
}) => {
  const { origin, command, work, repositoryId, edit, fetch, view, publish } = await makePublishing(db)
  await db.$executeRaw`ALTER TABLE "PublishedFile" ADD CONSTRAINT fails CHECK (false)`
  await work((await command({ type: 'publish' })).publishing.job.id)
  await db.$executeRaw`ALTER TABLE "PublishedFile" DROP CONSTRAINT fails`
  const commit = await origin.git('rev-parse', BRANCH)
  await rm(cacheFolders(repositoryId).gitDir, { recursive: true })
  expect((await edit('delivery.overview', 'Changed since.')).publishing.last).toBeNull()

  expect((await fetch()).publishing).toMatchObject({ failure: null, last: { commit } })
  expect(await view()).toMatchObject({ edits: [], unpublished: [PLAN_FILE] })
  await publish()
  expect(await origin.git('rev-parse', `${BRANCH}^`)).toBe(commit)
})

test('a cancelled publish pushes nothing, and a plan that is done can still be published', async ({ db }) => {
  const { origin, command, work, publish } = await makePublishing(db)
  const { job } = (await command({ type: 'publish' })).publishing
  await command({ type: 'cancelPublish' })
  await work(job.id)
  expect(await origin.git('branch', '--list', BRANCH)).toBe('')
  await command({ type: 'end', as: 'done' })
  expect((await publish()).last).not.toBeNull()
})

test.for([
  ['corrupt', { [INDEX]: '<<<<<<< ours\n| a |\n=======\n| b |\n>>>>>>> theirs\n' }],
  ['locked', { [INDEX]: indexOf('first'), [`${INDEX}.lock`]: '' }],
  ['not plain UTF-8', { [INDEX]: Buffer.from([0x63, 0x61, 0x66, 0xe9]) }],
])('a plans index that is %s warns and is left untouched, and the rest is published', async ([why, files], { db }) => {
  const { origin, publish, show, faults } = await makePublishing(db, files)
  expect((await publish()).last.warnings).toEqual([expect.stringContaining(why)])
  expect(await origin.git('diff', 'main', BRANCH, '--', INDEX)).toBe('')
  expect(await show(taskFile(1))).toContain('Export step 1')
  expect(await faults()).toMatchObject([{ category: 4, outcome: 'recovered' }])
})

test('the default branch is never pushed to, and a link in the way is never replaced', async ({ db }) => {
  const { origin, publish, repositoryId } = await makePublishing(db)
  await symlink('src', path.join(origin.dir, 'docs'))
  const main = await origin.commit({})
  await origin.git('branch', BRANCH)
  expect((await publish()).failure).toContain('docs is not a plain folder')
  await db.repository.update({ where: { id: repositoryId }, data: { branch: BRANCH } })
  expect((await publish()).failure).toContain('is never pushed to')
  expect(await origin.git('rev-parse', BRANCH)).toBe(main)
})

test('a different file that is already at a plan’s path is a conflict', async ({ db }) => {
  const { publish, view, settle, show } = await makePublishing(db, { [PLAN_FILE]: '## Overview\n\nAnother plan.\n' })
  expect((await publish()).failure).toContain('differ in 1 place')
  expect((await view()).edits).toMatchObject([{ title: 'Overview', isConflict: true }])
  await settle(false)
  await publish()
  expect(await show(PLAN_FILE)).toMatch(/^---\nplan-id.*## Overview\n\nKeep queued exports\./s)
})

test.for([true, false])(
  'the folders are offered once, and are created only if accepted: %s',
  async (accepted, { db }) => {
    const { origin, publish, asMember, repositoryId } = await makePublishing(db)
    const isOpen = async () => (await readFolderOffer.perform(asMember, { repositoryId })).isOpen
    expect(await isOpen()).toBe(true)
    await answerFolderOffer.perform(asMember, { repositoryId, accepted })
    await answerFolderOffer.perform(asMember, { repositoryId, accepted: !accepted })
    expect(await isOpen()).toBe(false)
    await publish()
    expect(await origin.git('ls-tree', '--name-only', BRANCH, 'docs/learn/')).toBe(
      accepted ? 'docs/learn/index.md' : '',
    )
  },
)

test('the folders are not offered where there is a plans index', async ({ db }) => {
  const { asMember, repositoryId } = await makePublishing(db, { [INDEX]: indexOf('first') })
  expect(await readFolderOffer.perform(asMember, { repositoryId })).toEqual({ isOpen: false })
})

test('a commit is signed with the key in the settings, and is from the address and the name that an admin sets', async ({
  db,
}) => {
  const { origin, repositoryId, publish, edit } = await makePublishing(db)
  const { user } = await db.membership.findFirstOrThrow({ where: { role: 'admin' }, include: { user: true } })
  const asAdmin = { db, caller: { id: user.id, name: user.name } }
  const { commits } = await readRepositorySettings.perform(asAdmin, { repositoryId })
  const signers = origin.beside('signers')
  await writeFile(signers, `* ${commits.signingKey}\n`)
  const format = '--format=%G? %an <%ae>, %cn <%ce>, %(trailers:key=Published-by,valueonly,separator=)'
  const shown = () => origin.git('-c', `gpg.ssh.allowedSignersFile=${signers}`, 'log', '-1', format, BRANCH)
  await publish()
  expect(await shown()).toBe('G Member <groundplan@localhost>, Groundplan <groundplan@localhost>, Member')

  const set = (name, email) => setCommitter.perform(asAdmin, { repositoryId, name, email })
  await expect(set('', 'Plans <plans@example.test>')).rejects.toThrow('not an email address')
  await set('Plan bot', ' 1+plans[bot]@example.test ')
  await edit('plan.title', 'Keep exports')
  await publish()
  expect(await shown()).toBe('G Plan bot <1+plans[bot]@example.test>, Plan bot <1+plans[bot]@example.test>, Member')

  const token = 'a'.repeat(64)
  await writeFile(origin.beside('proof'), (await proveSigningKey.perform(asAdmin, { repositoryId, token })).signature)
  const verify = ['-Y', 'verify', '-f', signers, '-I', 'plans', '-n', 'gitea', '-s', origin.beside('proof')]
  expect(execFileSync('ssh-keygen', verify, { input: token }).toString()).toContain('Good "gitea" signature')
})
