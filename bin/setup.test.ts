import { expect, test } from 'vitest'
import { satisfies } from './install.mjs'
import { nodeVersionProblem } from './node-version.mjs'

test.each(['16.20.2', '20.18.3', '21.7.3', '22.11.0'])('Node %s is refused, with what to install', (version) => {
  expect(nodeVersionProblem(version)).toContain(`this is Node ${version}. Install a newer one`)
})

test.each(['20.19.0', '22.12.0', '24.0.0'])('Node %s is accepted', (version) => {
  expect(nodeVersionProblem(version)).toBeNull()
})

test('packages are installed again only when one that is needed is missing or has another version', () => {
  const locked = {
    '': {},
    pg: { version: '8' },
    vitest: { version: '4', dev: true },
    fsevents: { version: '2', optional: true },
  }
  const installed = { pg: { version: '8' }, vitest: { version: '4' } }
  expect(satisfies(locked, installed)).toBe(true)
  expect(satisfies(locked, { pg: installed.pg })).toBe(false)
  expect(satisfies(locked, { ...installed, pg: { version: '7' } })).toBe(false)
})
