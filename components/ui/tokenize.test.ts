import fc from 'fast-check'
import { expect, test } from 'vitest'
import { markRanges, tokenize } from './tokenize'

test('a comment keeps its colour across lines', () => {
  const rows = tokenize('a.ts', ['/* one', 'two */ const x'])
  expect(rows[1][0]).toMatchObject({ text: 'two */', className: 'hljs-comment' })
})

test.for([
  ['a.py', ['    It isn’t read twice.', '    """', '    return x']],
  ['a.py', ['    """', '    return x']],
  ['a.py', ['    the end."""', '    return x']],
  ['a.py', ['def f():', '    """', '    What it does.', '    """', '    return x']],
  ['a.py', ['    """What it does."""', '    return x']],
  ['a.py', ['text = """', 'Words', '"""', 'return x']],
  ['a.ts', [" * It isn't read twice.", ' */', 'return x']],
  ['a.ts', ["const glob = '**/'", 'return x']],
  ['a.ts', ['  </div>', '`', 'return x']],
  ['a.ts', ['const a = `', 'words', '`', 'return x']],
] as const)('the code of an excerpt of %s is code, wherever it was cut: %j', ([path, lines]) => {
  const rows = tokenize(path, [...lines], true)
  expect(rows).toHaveLength(lines.length)
  expect(rows.at(-1)).toContainEqual({ text: 'return', className: 'hljs-keyword', marked: false })
})

test('an excerpt that lies wholly inside a comment is a comment', () => {
  expect(tokenize('a.ts', [" * It isn't read", ' * if it is new.'], true)[1]).toMatchObject([
    { className: 'hljs-comment' },
  ])
})

test('colouring and marking keep every character, and mark just the range', () => {
  const line = fc.string({ unit: fc.constantFrom('const ', '"', '/*', '*/', 'x', '1', '<', '&') })
  fc.assert(
    fc.property(fc.array(line, { minLength: 1 }), fc.nat(20), fc.nat(20), (lines, from, length) => {
      const rows = tokenize('a.ts', lines, true).map((row) => markRanges(row, [{ from, to: from + length }]))
      const text = (tokens) => tokens.map((token) => token.text).join('')
      expect(rows.map(text)).toEqual(lines)
      expect(text(rows[0].filter((token) => token.marked))).toBe(lines[0].slice(from, from + length))
    }),
    { seed: 1 },
  )
})
