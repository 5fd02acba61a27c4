import { afterAll, beforeAll, expect, onTestFinished, vi } from 'vitest'
import { fingerprintOf, generateKeyPair } from '@/lib/repo/remote/ssh-keys'
import { startHttpsHost, type HttpsHost } from '@/lib/repo/remote/testing/https-host'
import { makeOrigin } from '@/lib/repo/remote/testing/make-remote'
import { startSshHost } from '@/lib/repo/remote/testing/ssh-host'
import type { Database } from '@/lib/server/core/database/client'
import { test } from '@/lib/server/testing/database'
import { makeTeam } from '@/lib/server/testing/team'
import { connectRepository, generateDeployKey, probeRepository } from './connect'
import { readRepositorySettings } from './policy-settings'
import { changeAccess, trustHostKey } from './remote-settings'
import { connect } from './testing/connected'

let host: HttpsHost
beforeAll(async () => {
  host = await startHttpsHost()
  vi.stubEnv('GROUNDPLAN_GIT_CA_FILE', host.caFile)
  vi.stubEnv('GROUNDPLAN_INTERNAL_HOSTS', '127.0.0.1,localhost')
})
afterAll(() => host.stop())

const token = (value: string) => ({ type: 'token', username: '', token: value }) as const

async function privateRepository() {
  const origin = await makeOrigin({ 'a.txt': 'a' })
  return { origin, location: host.serve('shop', origin.dir, 'hunter2') }
}

async function sshRepository() {
  const [origin, ssh] = [await makeOrigin({ 'a.txt': 'a' }), await startSshHost()]
  onTestFinished(() => ssh.stop())
  return { origin, ssh, location: ssh.urlOf(origin.dir) }
}

async function everythingStored(db: Database) {
  const rows = await db.$queryRaw`SELECT r::text FROM "Repository" r UNION ALL SELECT a::text FROM "AuditEvent" a`
  return JSON.stringify(rows)
}

test.for(['deploy:hunter2', 'hunter2'])(
  'a token pasted in the URL as %s@ is used, and kept only encrypted',
  async (userinfo, { db }) => {
    const { origin, location } = await privateRepository()
    const { work, asAdmin, repositoryId } = await connect(db, { location: location.replace('//', `//${userinfo}@`) })
    const view = await work()
    expect(view).toMatchObject({ status: 'ready', location, name: 'shop', headCommit: await origin.head() })
    const settings = await readRepositorySettings.perform(asAdmin, { repositoryId })
    expect(settings.hasCredential).toBe(true)
    expect(JSON.stringify([view, settings]) + (await everythingStored(db))).not.toContain('hunter2')
  },
)

test('a user name in the URL goes with the token that was typed', async ({ db }) => {
  const { location } = await privateRepository()
  await connect(db, { location: location.replace('//', '//deploy@'), credential: token('hunter2') })
  expect(host.requests.at(-1)).toMatchObject({ username: 'deploy', password: 'hunter2' })
})

test('a Bitbucket access token works with a URL from the clone button, which holds a person’s name', async ({ db }) => {
  const origin = await makeOrigin({ 'a.txt': 'a' })
  const location = host.serve('bitbucket', origin.dir, 'x-token-auth:hunter2').replace('//', '//member@')
  const { work } = await connect(db, { location, credential: token('hunter2') })
  expect(await work()).toMatchObject({ status: 'ready', headCommit: await origin.head() })
})

test('a wrong token, URL or branch is refused at its field, and nothing is stored', async ({ db }) => {
  const { location } = await privateRepository()
  for (const [field, input] of Object.entries({
    credential: { location, credential: token('wrong') },
    location: { location: host.urlOf('none') },
    branch: { location, credential: token('hunter2'), branch: 'none' },
  })) {
    await expect(connect(db, input)).rejects.toMatchObject({ refusal: { code: 'invalid', field } })
  }
  expect(await db.repository.count()).toBe(0)
})

test('an expired token leaves the last commit usable until a new one is given', async ({ db }) => {
  const { origin, location } = await privateRepository()
  const { work, fetch, asAdmin, repositoryId } = await connect(db, { location, credential: token('hunter2') })
  const { headCommit } = await work()
  const next = await origin.commit({ 'b.txt': 'b' })
  host.serve('shop', origin.dir, 'renewed')
  expect(await fetch()).toMatchObject({
    status: 'ready',
    headCommit,
    error: expect.stringMatching(/did not accept the token/),
  })
  await expect(changeAccess.perform(asAdmin, { repositoryId, location, credential: token('wrong') })).rejects.toThrow(
    /did not accept/,
  )
  await changeAccess.perform(asAdmin, { repositoryId, location, credential: token('renewed') })
  expect(await work()).toMatchObject({ headCommit: next, error: null })
})

test('a saved token follows a repository to a new path, but never to another host', async ({ db }) => {
  const { origin, location } = await privateRepository()
  const { asAdmin, repositoryId, work } = await connect(db, { location, credential: token('hunter2') })
  const renamed = host.serve('renamed', origin.dir, 'hunter2')
  await changeAccess.perform(asAdmin, { repositoryId, location: renamed })
  expect(await work()).toMatchObject({ location: renamed, status: 'ready' })
  const elsewhere = renamed.replace('127.0.0.1', 'localhost')
  await expect(changeAccess.perform(asAdmin, { repositoryId, location: elsewhere })).rejects.toThrow(
    /asks for a sign-in/,
  )
})

test('a credential that no longer decrypts asks to be entered again', async ({ db }) => {
  const { location } = await privateRepository()
  const { work, asAdmin, repositoryId } = await connect(db, { location, credential: token('hunter2') })
  await db.repository.updateMany({ data: { credential: 'sealed-under-another-secret' } })
  expect(await work()).toMatchObject({ status: 'failed', error: expect.stringMatching(/Enter the credential again/) })
  await changeAccess.perform(asAdmin, { repositoryId, location, credential: token('hunter2') })
  expect((await work()).status).toBe('ready')
})

test('a generated deploy key works once the host has it, and only in its own workspace', async ({ db }) => {
  const { ssh, location } = await sshRepository()
  const team = await makeTeam(db)
  const [asAdmin, workspace] = [{ db, caller: team.admin }, team.workspace.slug]
  const { publicKey, sealed } = await generateDeployKey.perform(asAdmin, { workspace })
  const input = { workspace, location, credential: { type: 'deploy-key', sealed } } as const
  await expect(probeRepository.perform(asAdmin, input)).rejects.toThrow(/Add its public half/)
  ssh.authorize(publicKey)
  expect((await probeRepository.perform(asAdmin, input)).hostKey?.fingerprint).toBe(fingerprintOf(ssh.firstHostKey))
  const elsewhere = { ...input, workspace: team.otherWorkspace.slug }
  await expect(probeRepository.perform({ db, caller: team.outsider }, elsewhere)).rejects.toThrow(/cannot be used here/)
  const { id: repositoryId } = await connectRepository.perform(asAdmin, input)
  expect(await readRepositorySettings.perform(asAdmin, { repositoryId })).toMatchObject({ publicKey })
  expect(await everythingStored(db)).not.toContain('PRIVATE KEY')
})

test('a changed host key stops fetching until an admin trusts the key that was shown', async ({ db }) => {
  const { origin, ssh, location } = await sshRepository()
  const { privateKey, publicKey } = await generateKeyPair()
  ssh.authorize(publicKey)
  const { work, fetch, asAdmin, repositoryId } = await connect(db, {
    location,
    credential: { type: 'pasted-key', privateKey },
  })
  const { headCommit } = await work()
  const next = await origin.commit({ 'b.txt': 'b' })
  ssh.replaceHostKey()
  expect(await fetch()).toMatchObject({ headCommit, hostKeyChanged: true })
  ssh.replaceHostKey()
  await expect(trustHostKey.perform(asAdmin, { repositoryId })).rejects.toThrow(/yet another key/)
  await fetch()
  await trustHostKey.perform(asAdmin, { repositoryId })
  expect(await work()).toMatchObject({ headCommit: next, hostKeyChanged: false })
})
