import { readFile } from 'node:fs/promises'
import path from 'node:path'
import { afterAll, afterEach, beforeAll, expect, test, vi } from 'vitest'
import { holdsCommit, updateClone } from './clone'
import { listBranches } from './list-branches'
import { startHttpsHost, UNRESOLVABLE_HOST, type HttpsHost } from './testing/https-host'
import { makeOrigin, makePolicy, makeRemote } from './testing/make-remote'

const started = vi.hoisted(() => [] as unknown[])

vi.mock('node:dns/promises', () => ({
  lookup: async (name: string) => {
    if (name === 'misspelt.test') throw new Error('ENOTFOUND')
    return [{ address: '127.0.0.1', family: 4 }]
  },
}))
vi.mock('node:child_process', async (original) => {
  const real = await original<typeof import('node:child_process')>()
  const spawn = (...call: Parameters<typeof real.spawn>) => (started.push(call[1]), real.spawn(...call))
  return { ...real, spawn }
})

let host: HttpsHost
beforeAll(async () => void (host = await startHttpsHost()))
afterAll(() => host.stop())
afterEach(() => void vi.unstubAllEnvs())

function remoteAt(url: string, token?: string, policy = {}) {
  const credential = token === undefined ? null : ({ type: 'token', username: '', token } as const)
  return makeRemote(url, { credential, policy: makePolicy({ caFile: host.caFile, ...policy }) })
}

test('lists the branches, the default one first', async () => {
  const origin = await makeOrigin({ 'a.txt': 'a' })
  await origin.branch('feature/é')
  await origin.branch('trunk')
  expect(await listBranches(remoteAt(host.serve('shop', origin.dir)))).toEqual({
    branches: ['trunk', 'feature/é', 'main'],
    defaultBranch: 'trunk',
  })
})

test('clones a private repository with progress, and leaves its token in no argument or file', async () => {
  const origin = await makeOrigin({ 'a.txt': 'a' })
  const [gitDir, steps] = [origin.beside('clone.git'), new Set<string>()]
  await updateClone(gitDir, remoteAt(host.serve('shop', origin.dir, 'hunter2'), 'hunter2'), {
    onProgress: ({ step }) => steps.add(step),
  })
  expect(await holdsCommit(gitDir, await origin.head())).toBe(true)
  expect(steps).toContain('receiving')
  const written = JSON.stringify(started) + (await readFile(path.join(gitDir, 'config'), 'utf8'))
  expect(written).toContain('fetch')
  expect(written).not.toMatch(/hunter2|Basic/)
})

test('tells a missing token from a wrong one', async () => {
  const url = host.serve('shop', (await makeOrigin({ 'a.txt': 'a' })).dir, 'hunter2')
  await expect(listBranches(remoteAt(url))).rejects.toThrow(/asks for a sign-in/)
  await expect(listBranches(remoteAt(url, 'wrong'))).rejects.toThrow(/did not accept the token/)
})

test.each([
  ['has no such repository', () => host.urlOf('certificates'), /has no repository at that address/],
  [
    'serves a web page',
    () => host.answer('page', (_, response) => response.end('<html>\tWelcome</html>\n')),
    /has no repository/,
  ],
  [
    'is failing',
    () => host.answer('down', (_, response) => response.writeHead(503).end('certificate not found')),
    /did not answer properly/,
  ],
  ['hangs up', () => host.answer('rude', (request) => request.socket.destroy()), /did not answer properly/],
  ['does not exist', () => 'https://misspelt.test/shop.git', /No host named misspelt.test/],
])('explains a host that %s', async (_, url, message) => {
  await expect(listBranches(remoteAt(url()))).rejects.toThrow(message)
})

test('follows no redirect', async () => {
  const target = host.serve('target', (await makeOrigin({ 'a.txt': 'a' })).dir)
  const url = host.answer('moved', (_, response) =>
    response.writeHead(301, { Location: `${target}/info/refs?service=git-upload-pack` }).end(),
  )
  await expect(listBranches(remoteAt(url))).rejects.toThrow(/redirects this URL/)
  expect(host.requests.filter((request) => request.url.includes('target'))).toEqual([])
})

test('does not reach an internal address that is not listed, by number or by name', async () => {
  for (const name of ['127.0.0.1', 'localhost']) {
    const remote = remoteAt(host.urlOf('guarded').replace('127.0.0.1', name), undefined, { internalHosts: [] })
    await expect(listBranches(remote)).rejects.toThrow(/GROUNDPLAN_INTERNAL_HOSTS/)
  }
  expect(host.requests.filter((request) => request.url.includes('guarded'))).toEqual([])
})

test('connects to the address that was checked, without looking the name up again', async () => {
  const url = host.serve('shop', (await makeOrigin({ 'a.txt': 'a' })).dir).replace('127.0.0.1', UNRESOLVABLE_HOST)
  expect((await listBranches(remoteAt(url))).branches).toEqual(['main'])
})

test('names the setting when a certificate is not trusted, or its file is missing', async () => {
  const url = host.urlOf('shop')
  await expect(listBranches(remoteAt(url, undefined, { caFile: undefined }))).rejects.toThrow(
    /not trusted.*GROUNDPLAN_GIT_CA_FILE/,
  )
  await expect(listBranches(remoteAt(url, undefined, { caFile: `${host.caFile}.gone` }))).rejects.toThrow(
    /cannot be read/,
  )
})

test('says so when git is missing', async () => {
  vi.stubEnv('PATH', path.dirname(host.caFile))
  await expect(listBranches(remoteAt(host.urlOf('shop')))).rejects.toThrow(/git is not installed/)
})

test('a cancelled fetch lets go of the host', async () => {
  const [origin, cancel] = [await makeOrigin(), new AbortController()]
  let hasClosed = false
  const url = host.answer('slow', (request) => {
    request.socket.on('close', () => (hasClosed = true))
    cancel.abort()
  })
  await expect(updateClone(origin.beside('clone.git'), remoteAt(url), { signal: cancel.signal })).rejects.toMatchObject(
    { kind: 'cancelled' },
  )
  await expect.poll(() => hasClosed, { timeout: 10_000 }).toBe(true)
})
