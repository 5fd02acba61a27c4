import { execFileSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { afterEach, beforeEach, expect, onTestFinished, test } from 'vitest'
import { holdsCommit, updateClone } from './clone'
import { listBranches } from './list-branches'
import { fingerprintOf, generateKeyPair, readKeyPair } from './ssh-keys'
import { makeOrigin, makePolicy, makeRemote } from './testing/make-remote'
import { startSshHost, type SshHost } from './testing/ssh-host'

let host: SshHost
beforeEach(async () => void (host = await startSshHost()))
afterEach(() => host.stop())

async function authorizedKey() {
  const { privateKey, publicKey } = await generateKeyPair()
  host.authorize(publicKey)
  return { type: 'key', privateKey } as const
}

test('clones with a deploy key, and reports the host key that it met', async () => {
  const origin = await makeOrigin({ 'a.txt': 'a' })
  const met: string[] = []
  const remote = makeRemote(host.urlOf(origin.dir), {
    credential: await authorizedKey(),
    onHostKey: (key) => met.push(key),
  })
  await updateClone(origin.beside('clone.git'), remote)
  expect(await holdsCommit(origin.beside('clone.git'), await origin.head())).toBe(true)
  expect(met).toEqual([host.firstHostKey])
})

test('accepts the pinned host key, and stops at another with its fingerprint', async () => {
  const origin = await makeOrigin({ 'a.txt': 'a' })
  const remote = makeRemote(host.urlOf(origin.dir), { credential: await authorizedKey(), hostKey: host.firstHostKey })
  expect((await listBranches(remote)).branches).toEqual(['main'])
  const fingerprint = fingerprintOf(host.replaceHostKey())
  await expect(listBranches(remote)).rejects.toMatchObject({
    problem: 'host-key',
    message: expect.stringContaining(fingerprint),
  })
})

test('explains no key, an unknown key, a wrong path and an internal host', async () => {
  const origin = await makeOrigin({ 'a.txt': 'a' })
  const [url, credential] = [host.urlOf(origin.dir), await authorizedKey()]
  const unknown = { type: 'key', privateKey: (await generateKeyPair()).privateKey } as const
  await expect(listBranches(makeRemote(url))).rejects.toThrow(/asks for a key/)
  await expect(listBranches(makeRemote(url, { credential: unknown }))).rejects.toThrow(/did not accept the key/)
  await expect(listBranches(makeRemote(`${url}-other`, { credential }))).rejects.toThrow(
    /has no repository at that address/,
  )
  const policy = makePolicy({ internalHosts: [] })
  await expect(listBranches(makeRemote(url, { credential, policy }))).rejects.toThrow(/internal address/)
})

test('mends a key that was pasted indented, with other line ends', async () => {
  const pair = await generateKeyPair()
  expect(await readKeyPair(`  ${pair.privateKey.trim().replaceAll('\n', '\r\n  ')}`)).toEqual(pair)
})

test('explains a public key, a cut key and a key with a passphrase', async () => {
  const { privateKey, publicKey } = await generateKeyPair()
  const file = (await makeOrigin()).beside('locked')
  execFileSync('ssh-keygen', ['-q', '-t', 'ed25519', '-a', '1', '-N', 'a passphrase', '-f', file])
  await expect(readKeyPair(publicKey)).rejects.toThrow(/public half/)
  await expect(readKeyPair(privateKey.slice(0, 200))).rejects.toThrow(/Paste the whole file/)
  await expect(readKeyPair(privateKey.replace(/\n.*\n/, '\n'))).rejects.toThrow(/cannot be read/)
  await expect(readKeyPair(readFileSync(file, 'utf8'))).rejects.toThrow(/has a passphrase/)
})

test('a generated key works on a host that takes only RSA, and Azure DevOps’s refusals are explained', async () => {
  const [origin, azure] = [await makeOrigin({ 'a.txt': 'a' }), await startSshHost({ keyType: 'ssh-rsa' })]
  onTestFinished(azure.stop)
  const { privateKey, publicKey } = await generateKeyPair()
  azure.authorize(publicKey)
  const remote = makeRemote(azure.urlOf(origin.dir), { credential: { type: 'key', privateKey } })
  expect((await listBranches(remote)).branches).toEqual(['main'])
  azure.refuse('upload-pack', 'remote: Public key authentication failed.')
  await expect(listBranches(remote)).rejects.toThrow('did not accept the key')
  azure.refuse('upload-pack', 'remote: TF401019: The Git repository with name or identifier shop does not exist')
  await expect(listBranches(remote)).rejects.toThrow('has no repository at that address')
})
