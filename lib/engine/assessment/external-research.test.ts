import { expect, test } from 'vitest'
import { externalResearch } from './external-research'
import { area, patterns, research } from './testing/artifacts'

const stack = [
  ['Python', 'language'],
  ['Django', 'framework'],
  ['PostgreSQL', 'data'],
  ['Docker', 'tooling'],
].map(([name, kind]) => ({ name, kind, version: null, source: null }))

test.each([
  ['security', 'rate limiting', 'rate limiting patterns Django Python 2027'],
  ['payments', 'Stripe', 'Stripe integration Django Python'],
  ['api-design', 'GraphQL', 'GraphQL design patterns 2027'],
  ['migrations', 'schema', 'schema migration guide PostgreSQL Python'],
  ['complex-logic', 'CRDT', 'CRDT implementation Django Python'],
  ['infrastructure', 'Redis', 'Redis Docker patterns 2027'],
])('writes the %s query from its topic, the stack and the year', (id, topic, query) => {
  expect(externalResearch(research({ stack, riskAreas: [area(id, { topic })] }), 2027).queries).toEqual([
    { area: id, query },
  ])
})

test.each([
  ['is recommended for a confirmed area with under 3 matching files', true, ['a', 'a', 'b'], true],
  ['is not recommended with 3 matching files', true, ['a', 'b', 'c'], false],
  ['is not recommended without a confirmed area', false, [], false],
])('%s', (_, confirmedByEvidence, paths, recommended) => {
  const found = research({ patterns: patterns(...paths), riskAreas: [area('security', { confirmedByEvidence })] })
  expect(externalResearch(found, 2027).recommended).toBe(recommended)
})
