import fc from 'fast-check'
import { expect, test } from 'vitest'
import { LaunchError } from '@/lib/cli/launch-error'
import { readSettings } from './settings'

const read = (variables: Record<string, string>, more = {}) =>
  readSettings({ variables, home: '/home/owner', startedIn: '/srv/code/groundplan', platform: 'linux', ...more })

test('by default it serves on loopback, keeps data outside the checkout and says which folders are open', () => {
  expect(read({ PORT: '', DATABASE_URL: '' })).toMatchObject({
    host: '127.0.0.1',
    publicUrl: 'http://127.0.0.1:3000',
    dataDir: '/home/owner/.local/share/groundplan',
    databaseUrl: undefined,
    localRoots: [],
    operatorRoots: ['/home/owner', '/srv/code'],
    notices: [expect.stringContaining('/home/owner and /srv/code')],
  })
  expect(read({ XDG_DATA_HOME: '/data' }).dataDir).toBe('/data/groundplan')
  expect(read({}, { platform: 'darwin' }).dataDir).toBe('/home/owner/Library/Application Support/groundplan')
})

test.each(['0.0.0.0', '::', 'plans.example.test', '127.example.test'])(
  'on %s no folder is open unless listed',
  (HOST) => {
    expect(read({ HOST })).toMatchObject({ localRoots: [], operatorRoots: [] })
    expect(read({ HOST, GROUNDPLAN_LOCAL_ROOTS: '/git:~/work: ../other' }).localRoots).toEqual([
      '/git',
      '/home/owner/work',
      '/srv/code/other',
    ])
  },
)

test('an empty list opens no folder, and the default never opens the whole disk', () => {
  expect(read({ GROUNDPLAN_LOCAL_ROOTS: '' })).toMatchObject({ localRoots: [], operatorRoots: [] })
  expect(read({}, { startedIn: '/app' }).operatorRoots).toEqual(['/home/owner'])
})

test('the link is one that a browser can open', () => {
  expect(read({ HOST: '0.0.0.0', PORT: '80' }).publicUrl).toBe('http://127.0.0.1')
  expect(read({ HOST: '[::1]' })).toMatchObject({ host: '::1', publicUrl: 'http://[::1]:3000' })
  expect(read({ GROUNDPLAN_URL: 'https://plans.example.test/' })).toMatchObject({
    publicUrl: 'https://plans.example.test',
    localUrl: 'http://127.0.0.1:3000',
  })
})

test.each([
  ...['0', '65536', '-1', '80.5', '0x50', '1e3', '3000abc'].map((value) => ['PORT', value]),
  ...['http://localhost', 'localhost:3000', 'two words'].map((value) => ['HOST', value]),
  ...['plans.example.test', 'https://example.test/plans', 'ftp://example.test'].map((value) => [
    'GROUNDPLAN_URL',
    value,
  ]),
])('%s=%s is refused by name', (name, value) => {
  expect(() => read({ [name!]: value! })).toThrow(new RegExp(`^${name} .*Set it to`))
})

test('any HOST and PORT give a usable address or a plain refusal', () => {
  const text = fc.oneof(fc.string(), fc.ipV4(), fc.ipV6(), fc.nat(70_000).map(String))
  fc.assert(
    fc.property(text, text, (HOST, PORT) => {
      try {
        return URL.canParse(read({ HOST, PORT }).localUrl)
      } catch (error) {
        return error instanceof LaunchError
      }
    }),
    { seed: 1, numRuns: 500 },
  )
})

test('behind a proxy, no folder can be connected until one is listed', () => {
  expect(read({ GROUNDPLAN_URL: 'https://plans.example.com' }).operatorRoots).toEqual([])
  expect(read({ GROUNDPLAN_URL: 'http://localhost:3000' }).operatorRoots).toContain('/home/owner')
})
