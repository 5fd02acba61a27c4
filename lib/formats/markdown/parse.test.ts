import fc from 'fast-check'
import { remark } from 'remark'
import { expect, test } from 'vitest'
import { SEEDED } from '@/lib/engine/tasks/testing/arbitrary-units'
import { linesOf, parseMarkdown } from './parse'

const LINES = [
  '- item',
  '* other',
  '  - nested',
  '  more',
  'text',
  '',
  '',
  '## Heading',
  '```',
  '  ```',
  '<!--',
  '-->',
  '> quoted',
  '---',
  '1. first',
]

test('parsing in pieces finds the same lines as parsing the whole', () => {
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...LINES), { minLength: 40, maxLength: 90 }), (lines) => {
      const pieces = parseMarkdown(lines.join('\n'))
      const whole = {
        lines,
        blocks: remark()
          .data('micromarkExtensions', [{ disable: { null: ['codeIndented'] } }])
          .parse(lines.join('\n')).children,
      }
      const outline = (source) => linesOf(source, source.blocks).map(({ number, kind }) => `${number} ${kind}`)
      expect(outline(pieces)).toEqual(outline(whole))
    }),
    { ...SEEDED, numRuns: 60 },
  )
})
