import fc from 'fast-check'
import { expect, test } from 'vitest'
import { nameFromLocation, parseLocation } from './parse-location'
import { RemoteError } from './remote-error'

test.each([
  ['https://Example.test/team/shop.git/', 'https', 'https://example.test/team/shop.git', 'example.test', 443],
  [
    ' git clone https://example.test:8443/shop?tab=code#top ',
    'https',
    'https://example.test:8443/shop',
    'example.test',
    8443,
  ],
  ['example.test/team/shop', 'https', 'https://example.test/team/shop', 'example.test', 443],
  ['https://0x7f.1/shop', 'https', 'https://127.0.0.1/shop', '127.0.0.1', 443],
  [
    'ssh://git@example.test:2222/team/shop.git',
    'ssh',
    'ssh://git@example.test:2222/team/shop.git',
    'example.test',
    2222,
  ],
  ['git@Example.test:team/shop.git', 'ssh', 'git@example.test:team/shop.git', 'example.test', 22],
  ['git@[::1]:shop.git', 'ssh', 'git@[::1]:shop.git', '::1', 22],
])('reads %s', (typed, kind, location, host, port) => {
  expect(parseLocation(typed)).toEqual({ kind, location, host, port, lifted: null })
})

test('reads a full path as a folder', () => {
  expect(parseLocation('/srv/git/../code/shop/')).toEqual({ kind: 'local', location: '/srv/code/shop' })
})

test.each([
  ['', /Give the repository’s clone URL/],
  ['my shop', /not a repository’s address/],
  ['http://example.test/shop.git', /Only https and ssh/],
  ['git://example.test/shop.git', /Only https and ssh/],
  ['file:///srv/shop', /without "file:\/\/"/],
  ['~/code/shop', /full path/],
  ['https://example.test', /no repository/],
  ['https://exa mple.test/shop', /not a valid URL/],
  ['https://example.test/a\nb', /line break/],
  ['ssh://git:hunter2@example.test/shop', /cannot carry a password/],
  ['git:hunter2@example.test:shop', /not a repository’s address/],
  ['helper::shop', /not a repository’s address/],
  ['ssh://-option/shop', /no valid host/],
  ['-option@example.test:shop', /user name/],
  ['git@example.test:-option', /not a repository’s address/],
])('refuses %j', (typed, message) => {
  expect(() => parseLocation(typed)).toThrow(message)
})

test('lifts any credential out of an https URL', () => {
  fc.assert(
    fc.property(fc.string(), fc.string({ minLength: 1 }), (username, token) => {
      const typed = `https://${encodeURIComponent(username)}:${encodeURIComponent(token)}@example.test/shop.git`
      expect(parseLocation(typed)).toMatchObject({
        location: 'https://example.test/shop.git',
        lifted: { username, token },
      })
    }),
    { seed: 1 },
  )
})

test('whatever is typed is refused plainly, or gives a URL that reads the same again', () => {
  const piece = fc.constantFrom(
    'https://',
    'ssh://',
    'git',
    '@',
    ':',
    '/',
    '22',
    'example.test',
    '[::1]',
    '-',
    '%2F',
    '%40',
    ' ',
    '.',
    '\\',
  )
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 9 }), (pieces) => {
      let parsed
      try {
        parsed = parseLocation(pieces.join(''))
      } catch (error) {
        expect(error).toBeInstanceOf(RemoteError)
        return
      }
      expect(parsed.location).not.toMatch(/^-/)
      if (parsed.kind !== 'local') expect(parseLocation(parsed.location)).toEqual({ ...parsed, lifted: null })
    }),
    { seed: 1, numRuns: 5_000 },
  )
})

test.each(['https://example.test/team/shop.git', 'git@example.test:shop', '/srv/shop/.git'])('names %s', (location) => {
  expect(nameFromLocation(location)).toBe('shop')
})
