import { existsSync } from 'node:fs'
import { writeFile } from 'node:fs/promises'
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest'
import { updateClone } from '@/lib/repo/remote/clone'
import { generateKeyPair } from '@/lib/repo/remote/ssh-keys'
import { startHttpsHost } from '@/lib/repo/remote/testing/https-host'
import { makeOrigin, makePolicy, makeRemote } from '@/lib/repo/remote/testing/make-remote'
import { startSshHost } from '@/lib/repo/remote/testing/ssh-host'
import { pushBranch } from './push-branch'
import { signingKey } from './signing-key'
import { treeOf, writeCommit } from './write-commit'

const TOKEN = 'a-token-for-tests'
const branch = 'groundplan/2027-01-04-001'

let https
beforeAll(async () => void (https = await startHttpsHost()))
afterAll(() => https.stop())

/** An origin, and a commit in our clone of it that waits to be pushed. */
async function prepare() {
  const origin = await makeOrigin({ 'a.txt': 'a' })
  const [gitDir, main] = [origin.beside('clone.git'), await origin.head()]
  await updateClone(gitDir, makeRemote(origin.dir))
  const commit = await writeCommit(gitDir, {
    tree: await treeOf(gitDir, main),
    parents: [main],
    author: '…',
    committer: { name: null, email: 'plans@example.test', key: signingKey(Buffer.alloc(32, 1)) },
    message: 'Plan',
  })
  const hook = async (script) => {
    await origin.git('config', 'core.hooksPath', origin.beside('.'))
    await writeFile(origin.beside('pre-receive'), `#!/bin/sh\n${script}\n`, { mode: 0o755 })
  }
  const overHttps = (url = https.serve('shop', origin.dir, TOKEN)) =>
    makeRemote(url, {
      credential: { type: 'token', username: '', token: TOKEN },
      policy: makePolicy({ caFile: https.caFile }),
    })
  return { origin, commit, hook, overHttps, push: (remote) => pushBranch(gitDir, remote, { commit, branch }) }
}

test('over https, a token that may only read is told so, a host’s refusal is quoted without the token, and then it is pushed', async () => {
  const { origin, commit, hook, overHttps, push } = await prepare()
  await expect(push(overHttps())).rejects.toThrow('Give its token write access')
  await origin.git('config', 'http.receivepack', 'true')
  await hook(`echo "Commits must be signed."; echo "You sent ${TOKEN}"; exit 1`)
  await expect(push(overHttps())).rejects.toThrow(`refused the push to ${branch}: “Commits must be signed.”`)
  await hook('exit 0')
  await push(overHttps())
  expect(await origin.git('rev-parse', branch)).toBe(commit)
})

test('a connection that is cut says so', async () => {
  const { overHttps, push } = await prepare()
  const url = https.answer('cut', (request) => request.socket.destroy())
  await expect(push(overHttps(url))).rejects.toMatchObject({ problem: 'unreachable' })
})

test('over ssh, a deploy key pushes', async () => {
  const { origin, commit, push } = await prepare()
  const [host, { privateKey, publicKey }] = [await startSshHost(), await generateKeyPair()]
  onTestFinished(() => host.stop())
  host.authorize(publicKey)
  await push(
    makeRemote(host.urlOf(origin.dir), { credential: { type: 'key', privateKey }, hostKey: host.firstHostKey }),
  )
  expect(await origin.git('rev-parse', branch)).toBe(commit)
})

test('a push follows a renamed repository', async () => {
  const { origin, commit, overHttps, push } = await prepare()
  await origin.git('config', 'http.receivepack', 'true')
  await push(overHttps(https.serve('shop', origin.dir, TOKEN).replace(/\.git$/, '')))
  expect(await origin.git('rev-parse', branch)).toBe(commit)
})

test('over ssh, Gitea’s refusal of a key that may only read is told as that', async () => {
  const { origin, push } = await prepare()
  const [host, { privateKey, publicKey }] = [await startSshHost(), await generateKeyPair()]
  onTestFinished(host.stop)
  host.authorize(publicKey)
  host.refuse('receive-pack', 'error:\nerror: Deploy Key: 1:plans is not authorized to write to team/shop.\nerror:')
  await expect(push(makeRemote(host.urlOf(origin.dir), { credential: { type: 'key', privateKey } }))).rejects.toThrow(
    'Give its deploy key write access, or replace it, in its settings. The host said: “Deploy Key: 1:plans is not authorized to write to team/shop.”',
  )
})

test('a push is never forced', async () => {
  const { origin, push } = await prepare()
  await origin.branch(branch)
  const theirs = await origin.commit({ 'b.txt': 'b' })
  await origin.switchTo('main')
  await expect(push(makeRemote(origin.dir))).rejects.toThrow('Someone else pushed')
  expect(await origin.git('rev-parse', branch)).toBe(theirs)
})

test.each(['made', 'moved'])('a branch that someone else has %s during the push says so', async (how) => {
  const { origin, hook, overHttps, push } = await prepare()
  if (how === 'moved') await origin.git('branch', branch)
  const theirs = await origin.commit({ 'b.txt': 'b' })
  await origin.git('config', 'http.receivepack', 'true')
  await hook(`env -u GIT_QUARANTINE_PATH git update-ref refs/heads/${branch} ${theirs}`)
  await expect(push(overHttps())).rejects.toThrow('Someone else pushed')
})

test('a folder’s hooks are not run, and its work tree is not updated, whatever its settings', async () => {
  const { origin, commit, hook, push } = await prepare()
  await hook(`touch ${origin.beside('ran')}`)
  await origin.git('config', 'receive.denyCurrentBranch', 'updateInstead')
  await origin.branch(branch)
  await expect(push(makeRemote(origin.dir))).rejects.toThrow('is checked out')
  await origin.switchTo('main')
  await push(makeRemote(origin.dir))
  expect([await origin.git('rev-parse', branch), existsSync(origin.beside('ran'))]).toEqual([commit, false])
})
