import { expect, test } from 'vitest'
import { makePlan } from '@/lib/engine/testing/make-plan'
import { artifactMarkdown } from './artifact-markdown'
import { readInheritance } from './read-inheritance'

function read(kind = 'scope', change = (text) => text) {
  const plan = makePlan()
  const texts = Object.fromEntries(
    ['scope', 'research', 'design', 'delivery'].map((each) => [each, artifactMarkdown(plan, each)]),
  )
  return readInheritance({ ...texts, [kind]: change(texts[kind]) } as never, () => 'id')
}
const set = (field, value) => (text) => text.replace(new RegExp(`^${field}: .*`, 'm'), `${field}: ${value}`)
const taken = ({ scope, design }) => [scope && 'scope', design && 'design'].filter(Boolean)

test('a published plan gives its Scope, Design and Plan', () => {
  const { scope, design, delivery } = makePlan()
  expect(read()).toMatchObject({
    scope: { problem: scope.problem, successCriteria: [{ text: scope.successCriteria[0].text }] },
    design: { approach: design.approach, nextUnitNumber: 3, units: [{ id: 'U1' }, { dependsOn: ['U1'] }] },
    delivery: { overview: delivery.overview },
    warnings: [],
  })
})

test.each([
  ['Research with the wrong scope-id is redone from Discover', 'research', set('scope-id', 'other'), [], 'from Scope'],
  [
    'a Design with the wrong scope-id is redone from Define',
    'design',
    set('scope-id', 'other'),
    ['scope'],
    'from Research',
  ],
  [
    'a Plan with the wrong design-id is redone from Develop',
    'delivery',
    set('design-id', 'other'),
    ['scope'],
    'from Design',
  ],
  ['a Scope whose file is not found warns', 'scope', () => undefined, ['design'], 'not found'],
  ['a Design whose file is not found warns', 'design', () => undefined, ['scope', 'design'], 'not found'],
  ['a Scope with broken YAML warns with the line', 'scope', set('domain', 'a: b'), ['design'], 'line 4'],
  ['a Scope that is pending is not built on', 'scope', set('status', 'pending'), ['design'], 'pending'],
  [
    'a Plan with no units is designed anew',
    'delivery',
    (text) => text.replace('## Implementation', '## X'),
    ['scope'],
    'units',
  ],
])('%s', (_, kind, change, kinds, words) => {
  const inheritance = read(kind, change)
  expect(taken(inheritance)).toEqual(kinds)
  expect(inheritance.warnings.map(({ trigger, recovery }) => `${trigger} ${recovery}`)).toEqual([
    expect.stringContaining(words),
  ])
})

test('differing modes warn, and the earliest that is not smart holds', () => {
  expect(read('research', set('interactionMode', 'detailed'))).toMatchObject({
    mode: 'detailed',
    warnings: [{ kind: 'mode' }],
  })
})

test.each([
  ['broken YAML', set('title', 'a: b'), /Line \d/],
  ['the wrong type', set('type', 'scope'), 'not “plan”'],
  ['the status failed', set('status', 'failed'), 'failed'],
])('a plan file with %s is refused', (_, change, words) => {
  expect(() => read('delivery', change)).toThrow(words)
})
