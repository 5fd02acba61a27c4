import fc from 'fast-check'
import { remark } from 'remark'
import { expect, test } from 'vitest'
import { SEEDED } from '@/lib/engine/tasks/testing/arbitrary-units'
import { firstLine, linesOf, parseMarkdown } from './parse'
import { sectionHeadings } from '@/lib/formats/publishing/parts'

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

test('skipping plain sections finds the same headings as parsing them', () => {
  const line = fc.oneof(
    fc.constantFrom(...LINES, '<div>', ' ## Indented'),
    fc.constantFrom('## Heading', '- item', 'text', ''),
  )
  fc.assert(
    fc.property(fc.array(line, { minLength: 10, maxLength: 25 }), (lines) => {
      const all = parseMarkdown(lines.join('\n')).blocks.filter(
        (block) => block.type === 'heading' && block.depth === 2,
      )
      expect(sectionHeadings(lines).map(({ at }) => at + 1)).toEqual(all.map(firstLine))
    }),
    { ...SEEDED, numRuns: 300 },
  )
})
