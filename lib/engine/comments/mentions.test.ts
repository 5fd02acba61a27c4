import fc from 'fast-check'
import { expect, test } from 'vitest'
import { completeMention, findMentions, withBoldMentions } from './mentions'

const members = ['Member', 'Member Two', 'Owner', '成员', 'a_b*'].map((name) => ({ id: name, name }))
const mentioned = (text: string) => findMentions(text, members).flatMap(({ people }) => people.map(({ id }) => id))

test.for([
  ['@owner, please look', ['Owner']],
  ['(@Member Two) and @Member.', ['Member Two', 'Member']],
  ['@Member Twofold', ['Member']],
  ['@成员 你好', ['成员']],
  ['@Owners and @Stranger', []],
  ['mail@Owner or https://example.test/@Owner', []],
  ['`@Owner` and\n```\n@Member\n```', []],
])('%j mentions %j', ([text, expected]) => expect(mentioned(text)).toEqual(expected))

test('members who share a name are all mentioned', () => {
  expect(findMentions('@Owner', [...members, { id: 'other', name: 'owner' }])[0].people).toHaveLength(2)
})

test('a mention is shown in bold, whatever marks its name holds', () => {
  expect(withBoldMentions('@Owner, ask @a_b* `@Owner`', members)).toBe('**@Owner**, ask **@a\\_b\\*** `@Owner`')
})

test('completion goes by the start of any word of a name, and stops after the name', () => {
  const offered = (text: string) => completeMention(text, members)?.members.map(({ id }) => id)
  expect(['Ask @me', '@tw', 'mail@', '@Owner ', 'none'].map(offered)).toEqual([
    ['Member', 'Member Two'],
    ['Member Two'],
    undefined,
    undefined,
    undefined,
  ])
})

test('whatever completion inserts is a mention of that member', () => {
  const name = fc.string({ unit: 'grapheme', minLength: 1 }).filter((text) => text.trim() === text)
  fc.assert(
    fc.property(name, fc.stringMatching(/^[\w ,.]*$/), (text, before) => {
      const member = { id: 'id', name: text }
      expect(findMentions(`${before} @${text} `, [member]).at(0)?.people).toEqual([member])
    }),
    { seed: 1 },
  )
})
