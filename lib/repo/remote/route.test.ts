import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { httpsRoute, proxyFor } from './route'

vi.mock('node:dns/promises', () => ({
  lookup: async (name: string) => {
    const known = { 'public.test': ['11.0.0.1'], 'inside.test': ['10.0.0.1'], 'both.test': ['11.0.0.1', '10.0.0.1'] }
    if (!known[name]) throw new Error('ENOTFOUND')
    return known[name].map((address) => ({ address }))
  },
}))

const proxy = 'http://proxy.test:3128'
beforeEach(() => void vi.stubEnv('HTTPS_PROXY', 'proxy.test:3128'))
afterEach(() => void vi.unstubAllEnvs())

test.each([
  ['', 'git.corp.test', proxy],
  ['*', 'git.corp.test', null],
  ['other.test, Corp.test', 'git.corp.test', null],
  ['.corp.test', 'corp.test', null],
  ['*.corp.test', 'git.corp.test', null],
  ['corp.test', 'notcorp.test', proxy],
  ['10.0.0.0/8', '10.1.2.3', null],
  ['10.0.0.0/8', '11.1.2.3', proxy],
])('with NO_PROXY=%s, the proxy for %s is %s', (exceptions, host, expected) => {
  vi.stubEnv('no_proxy', exceptions)
  expect(proxyFor(host)).toBe(expected)
})

test('a proxy that is no URL is named, and not repeated', () => {
  vi.stubEnv('https_proxy', 'http://name:secret@proxy:port')
  expect(() => proxyFor('public.test')).toThrow(/^HTTPS_PROXY is not a valid URL\. [^@]+$/)
})

test.each(['public.test', 'only-the-proxy-knows.test'])('%s goes through the proxy', async (host) => {
  expect(await httpsRoute(host, [])).toEqual({ proxy })
})

test.each(['inside.test', 'both.test', 'intranet', 'git.internal'])(
  '%s does so only once it is listed',
  async (host) => {
    await expect(httpsRoute(host, [])).rejects.toThrow('GROUNDPLAN_INTERNAL_HOSTS')
    expect(await httpsRoute(host, [host])).toEqual({ proxy })
  },
)
