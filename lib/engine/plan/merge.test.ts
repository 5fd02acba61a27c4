import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { after, afterEdit, commandContext, makePlan, TEAMMATE } from '@/lib/engine/testing/make-plan'
import { upgradePlan } from '@/lib/engine/upgrade/upgrade'
import { decide } from './decide'
import { findField, versionOf } from './fields'
import { merge } from './merge'

const file = (path, intent = 'modify') => ({ path, intent })
const row = (id, text) => ({ id, text })

test.each([
  ['two sentences', 'One. Two.', 'First. Two.', 'One. Second.', 'First. Second.'],
  ['two ends of a sentence', 'a b c', 'A b c', 'a b C', 'A b C'],
  ['neighbouring lines', 'a\nb\n', 'A\nb\n', 'a\nB\n', 'A\nB\n'],
  ['a text without spaces', '导出发票失败', '导入发票失败', '导出发票成功', '导入发票成功'],
  ['neighbouring items', ['a', 'b'], ['A', 'b'], ['a', 'B'], ['A', 'B']],
  ['two items added at the end', ['a'], ['a', 'mine'], ['a', 'theirs'], ['a', 'theirs', 'mine']],
  ['the same item added twice', ['a'], ['a', 'b'], ['a', 'b'], ['a', 'b']],
  ['an item removed beside one reworded', ['red', 'blue'], ['blue sky'], ['blue'], ['blue sky']],
  ['a path and its intent', [file('a.ts')], [file('b.ts')], [file('a.ts', 'create')], [file('b.ts', 'create')]],
  [
    'a move and a rewording',
    [row(1, 'a'), row(2, 'b')],
    [row(2, 'b'), row(1, 'a')],
    [row(1, 'A'), row(2, 'b')],
    [row(2, 'b'), row(1, 'A')],
  ],
])('%s merge', (_name, base, mine, theirs, value) => {
  expect(merge(base, mine, theirs)).toEqual({ value, clashed: false })
})

test.each([
  ['one word', 'a b c. End.', 'a X c. End.', 'Z Y c. End.', 'a X c. End.'],
  ['one path', [file('src/a.ts')], [file('lib/a.ts')], [file('src/b.ts')], [file('lib/a.ts')]],
  ['a removal and a rewording', [row(1, 'a')], [], [row(1, 'A'), row(2, 'b')], [row(2, 'b')]],
  ['a choice', 1, 2, 3, 2],
])('%s clash, and only that part is settled as mine', (_name, base, mine, theirs, value) => {
  expect(merge(base, mine, theirs)).toEqual({ value, clashed: true })
})

test('whatever two people do to different items of a list, all of it lands', () => {
  const change = fc.record({ byMe: fc.boolean(), does: fc.constantFrom('keep', 'reword', 'remove', 'add') })
  fc.assert(
    fc.property(fc.array(change, { maxLength: 8 }), (changes) => {
      const listOf = (applies) =>
        changes.flatMap(({ byMe, does }, id) => {
          const item = row(id, `item ${id}`)
          const made = { keep: [item], reword: [row(id, 'new')], remove: [], add: [item, row(`+${id}`, 'added')] }
          return applies(byMe) ? made[does] : [item]
        })
      const [base, mine, theirs, both] = [() => false, (byMe) => byMe, (byMe) => !byMe, () => true].map(listOf)
      const { value, clashed } = merge(base, mine, theirs)
      expect(clashed).toBe(false)
      expect(new Set(value)).toEqual(new Set(both))
    }),
    { seed: 12 },
  )
})

describe('an edit that carries the text it began from', () => {
  const field = 'scope.problem'
  const start = afterEdit(makePlan('discover'), field, 'Exports fail. Nobody is told.')
  const edit = (value) => ({
    type: 'edit',
    field,
    value,
    base: findField(start, field).value,
    version: versionOf(start, field),
  })
  const theirs = after(start, edit('Exports hang. Nobody is told.'), { actor: TEAMMATE })
  const refusalOf = (plan, value, changes) => decide(plan, edit(value), commandContext(changes)).refusal

  test('lands beside a teammate’s change to another part', () => {
    expect(after(theirs, edit('Exports fail. Admins are told.')).scope.problem).toBe('Exports hang. Admins are told.')
  })

  test('clashes with a change to the same part, and names its author, also behind an own save', () => {
    const mineOnTop = after(theirs, edit('Exports fail. Admins are told.'))
    for (const plan of [theirs, mineOnTop]) {
      expect(refusalOf(plan, 'Exports crash. Nobody is told.')).toMatchObject({
        code: 'stale',
        message: 'Teammate changed the problem of the Scope while you were editing it. Choose which to keep.',
        current: { value: plan.scope.problem, by: 'Teammate' },
      })
    }
  })

  test('never clashes with its author’s own saves, but does with their agent’s', () => {
    const saved = after(after(start, edit('Exports hang. Nobody is told.')), edit('Exports stop. Nobody is told.'))
    expect(after(saved, edit('Exports crash. Nobody is told.')).scope.problem).toBe('Exports crash. Nobody is told.')
    const agent = { ...start.createdBy, name: 'Agent', tokenId: 'token' }
    const byAgent = after(start, edit('Exports hang. Nobody is told.'), { actor: agent })
    expect(refusalOf(byAgent, 'Exports crash. Nobody is told.').current.by).toBe('Agent')
  })

  test('finds no authors in a plan that was stored before they were recorded', () => {
    const { fieldAuthors: _none, ...stored } = { ...theirs, formatVersion: 1 }
    expect(upgradePlan(stored).fieldAuthors).toEqual({})
  })
})
