import fc from 'fast-check'
import { expect, test } from 'vitest'
import { isBlank } from '@/lib/engine/limits'
import { titleOf } from './title'

test.each([
  ['Please add CSV export to the board. It is needed for audits.', 'Add CSV export to the board'],
  ['fix(ui): hide the trash button\n\nMore words', 'Hide the trash button'],
  ['As an admin, I want to revoke API tokens', 'Revoke API tokens'],
  ['## Description\n<!-- say what happened -->\n**Login** fails on Safari', 'Login fails on Safari'],
  ['useState warns in v1.2 of the editor', 'useState warns in v1.2 of the editor'],
  ['ログイン画面を追加する。急ぎです。', 'ログイン画面を追加する'],
  [
    'Move the login state from memory to Redis so that people stay signed in when we deploy a new version',
    'Move the login state from memory to Redis',
  ],
  [
    'Let the cors middleware accept a list of origins, methods and headers from an environment variable',
    'Let the cors middleware accept a list of origins, methods and headers from an environment variable',
  ],
  ['\u200b ', 'Untitled plan'],
])('titles %j', (request, title) => {
  expect(titleOf(request)).toBe(title)
})

test('any request gets one short, readable, well-formed line', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'grapheme', maxLength: 300, size: 'max' }), (request) => {
      const title = titleOf(request)
      expect(title.length).toBeLessThanOrEqual(202)
      expect(isBlank(title) || title.includes('\n') || !title.isWellFormed()).toBe(false)
    }),
    { seed: 1 },
  )
})
