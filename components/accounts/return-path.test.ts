import fc from 'fast-check'
import { expect, test } from 'vitest'
import { localPath } from './return-path'

test('a path on this site is kept, with its query and fragment', () => {
  expect(localPath('/w/team/audit?kind=member#top')).toBe('/w/team/audit?kind=member#top')
})

test.each([
  'https://a.test/',
  '//a.test',
  '/\\a.test',
  '/\t/a.test',
  '/.//a.test',
  'javascript:1',
  '//',
  '',
  undefined,
])('%j leads to the start page', (path) => expect(localPath(path)).toBe('/'))

test('no text leads a browser to another site', () => {
  const piece = fc.constantFrom('/', '\\', '.', '..', '\t', '\n', '%2f', '@', ':', '?', '#', 'a.test', 'http:')
  fc.assert(
    fc.property(fc.array(piece), (pieces) => {
      expect(new URL(localPath(`/${pieces.join('')}`), 'https://plans.test').origin).toBe('https://plans.test')
    }),
    { seed: 1, numRuns: 2000 },
  )
})
