import fc from 'fast-check'
import { expect, test } from 'vitest'
import { markRanges, tokenize } from './tokenize'

test('a comment keeps its colour across lines', () => {
  const rows = tokenize('a.ts', ['/* one', 'two */ const x'])
  expect(rows[1][0]).toMatchObject({ text: 'two */', className: 'hljs-comment' })
})

test('colouring and marking keep every character, and mark just the range', () => {
  const line = fc.string({ unit: fc.constantFrom('const ', '"', '/*', '*/', 'x', '1', '<', '&') })
  fc.assert(
    fc.property(fc.array(line, { minLength: 1 }), fc.nat(20), fc.nat(20), (lines, from, length) => {
      const rows = tokenize('a.ts', lines).map((row) => markRanges(row, [{ from, to: from + length }]))
      const text = (tokens) => tokens.map((token) => token.text).join('')
      expect(rows.map(text)).toEqual(lines)
      expect(text(rows[0].filter((token) => token.marked))).toBe(lines[0].slice(from, from + length))
    }),
    { seed: 1 },
  )
})
