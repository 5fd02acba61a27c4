import fc from 'fast-check'
import { expect, test } from 'vitest'
import { csvCell } from './read-audit-log'

const unquoted = (cell: string) => cell.slice(1, -1).replaceAll('""', '"')

test.each(['=1+1', '+1', '-1', '@SUM(A1)', '\t1', '\r1', '  =1+1', '\u200B=1', '＝1'])(
  '%j cannot become a formula',
  (text) => expect(unquoted(csvCell(text))).toBe(`'${text}`),
)

test('plain text is only quoted', () => {
  expect(csvCell('said "a = b",\nthen left')).toBe('"said ""a = b"",\nthen left"')
})

test('any text stays one cell, loses nothing and never starts a formula', () => {
  const text = fc.string({ unit: fc.constantFrom(...'=+-@",;\t\r\n a1') })
  fc.assert(
    fc.property(text, (given) => {
      const cell = csvCell(given)
      expect(cell).toMatch(/^"([^"]|"")*"$/)
      expect([given, `'${given}`]).toContain(unquoted(cell))
      expect(unquoted(cell).trimStart()).not.toMatch(/^[=+\-@]/)
    }),
    { seed: 1, numRuns: 1000 },
  )
})
