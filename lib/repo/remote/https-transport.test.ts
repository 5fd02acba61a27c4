import { readFile } from 'node:fs/promises'
import path from 'node:path'
import { afterAll, afterEach, beforeAll, expect, onTestFinished, test, vi } from 'vitest'
import { holdsCommit, updateClone } from './clone'
import { listBranches } from './list-branches'
import { startHttpsHost, UNRESOLVABLE_HOST, type HttpsHost } from './testing/https-host'
import { makeOrigin, makePolicy, makeRemote } from './testing/make-remote'
import { startProxy } from './testing/proxy'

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

function redirecting(name: string, to: string, status = 301) {
  return host.answer(name, ({ url }, response) =>
    response.writeHead(status, { Location: to + url.replace(`/${name}.git`, '') }).end(),
  )
}

test('follows a renamed repository on its host with the token, and an address without ".git"', async () => {
  const origin = await makeOrigin({ 'a.txt': 'a' })
  host.serve('target', origin.dir, 'hunter2')
  const url = redirecting('first', redirecting('second', '/target.git', 307)).replace(/\.git$/, '')
  await updateClone(origin.beside('clone.git'), remoteAt(url, 'hunter2'))
  expect(await holdsCommit(origin.beside('clone.git'), await origin.head())).toBe(true)
})

test('sends nothing to another host, another port or plain http, and names where it was sent', async () => {
  const other = await startHttpsHost()
  onTestFinished(other.stop)
  const here = host.urlOf('elsewhere')
  for (const target of [here.replace('127.0.0.1', 'localhost'), other.urlOf('shop'), here.replace('https', 'http')]) {
    await expect(listBranches(remoteAt(redirecting('moved', target), 'hunter2'))).rejects.toThrow(
      `redirects this URL to ${target}, and a redirect to another host is not followed`,
    )
  }
  expect([...other.requests, ...host.requests.filter(({ url }) => url.includes('elsewhere'))]).toEqual([])
})

test('explains a redirect to a sign-in page, and one that goes in a circle', async () => {
  const signIn = host.answer('private', (_, response) => response.writeHead(302, { Location: '/users/sign_in' }).end())
  await expect(listBranches(remoteAt(signIn))).rejects.toThrow('such as its sign-in')
  await expect(listBranches(remoteAt(redirecting('circle', '/circle.git')))).rejects.toThrow('again and again')
})

test.each([
  ['ATCTT-access-token', 'x-token-auth'],
  ['ATATT-api-token', 'x-bitbucket-api-token-auth'],
])('sends %s under the name that Bitbucket asks for', async (token, username) => {
  await listBranches(remoteAt(host.serve('shop', (await makeOrigin({ 'a.txt': 'a' })).dir, token), token))
  expect(host.requests.at(-1)).toMatchObject({ username, password: token })
})

test('goes through the proxy, whose password is in no argument, unless the host is excepted', async () => {
  const { tunnels, address } = await startProxy()
  const url = host.serve('shop', (await makeOrigin({ 'a.txt': 'a' })).dir).replace('127.0.0.1', UNRESOLVABLE_HOST)
  expect((await listBranches(remoteAt(url))).branches).toEqual(['main'])
  expect(tunnels.splice(0)).toContain(new URL(url).host)
  expect(JSON.stringify(started)).not.toContain('office')

  vi.stubEnv('HTTPS_PROXY', address)
  await expect(listBranches(remoteAt(url))).rejects.toThrow('The proxy did not let Groundplan through')
  vi.stubEnv('NO_PROXY', 'groundplan.test')
  expect([(await listBranches(remoteAt(url))).branches, tunnels]).toEqual([['main'], []])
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
