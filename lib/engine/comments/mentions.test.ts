import fc from 'fast-check'
import { expect, test } from 'vitest'
import { completeMention, findMentions, mentionWarnings, withBoldMentions } from './mentions'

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

const team = ['Ana Lee', 'Ana Ruiz', 'José Díaz', 'Jean Roy', 'Mary-Kate Fox'].map((name) => ({ id: name, name }))

test.for([
  ['@jose, and @Mary-Kate.', ['José Díaz', 'Mary-Kate Fox'], []],
  ['@Jean’s turn, or @Ana Ruiz', ['Jean Roy', 'Ana Ruiz'], []],
  ['@Ana? @Ana!', [], ['@Ana reaches nobody: Ana Lee and Ana Ruiz share that first name. Write the whole name.']],
  ['@Jean-Paul', [], ['@Jean-Paul reaches nobody: no member has that name.']],
  ['@types/node, @app.route("/"), `@Zed`, a@b.test and @ 5', [], []],
])('by first name, %j reaches %j', ([text, reached, warnings]) => {
  expect(findMentions(text, team).map(({ people }) => people[0].id)).toEqual(reached)
  expect(mentionWarnings(text, team)).toEqual(warnings)
})

test('a word after an @ either reaches one member or is warned of', () => {
  const word = fc.stringMatching(/^[a-cA]{1,2}$/)
  const names = fc.uniqueArray(fc.tuple(word, word).map((words) => words.join(' ').toLowerCase()))
  fc.assert(
    fc.property(word, names, (typed, given) => {
      const people = given.map((name) => ({ id: name, name }))
      const reached = findMentions(`@${typed}, look`, people).flatMap((mention) => mention.people)
      expect(reached.length + mentionWarnings(`@${typed}, look`, people).length).toBe(1)
    }),
    { seed: 1 },
  )
})
