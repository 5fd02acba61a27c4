import fc from 'fast-check'
import { toString } from 'mdast-util-to-string'
import { remark } from 'remark'
import remarkGfm from 'remark-gfm'
import { visit } from 'unist-util-visit'
import { expect, test } from 'vitest'
import { inertCode, inertText, inertTitle } from './inert-text'

const parser = remark().use(remarkGfm)
const PIECES = [
  '@all',
  '#12',
  '!3',
  'GH-4',
  '/merge',
  'https://a.test/b',
  'www.a.test',
  'a@b.test',
  '<img src=x>',
  '![a](b)',
]
const piece = fc.oneof(
  fc.constantFrom(...PIECES),
  fc.constantFrom(...'`*_~[]()<>|&$#-+=\\:.1a \n', '``', '&#64;', '1.'),
)
const typed = fc.array(piece, { minLength: 1, maxLength: 10 }).map((pieces) => pieces.join(''))
const letters = (text: string) => text.replace(/[\s`\u200B]/g, '')

test('any text is shown whole in its list item, and mentions, links and embeds nothing', () => {
  fc.assert(
    fc.property(typed, (text) => {
      const tree = parser.parse(`- ${inertText(text)}`)
      visit(tree, (node) => {
        expect(['root', 'list', 'listItem', 'paragraph', 'text', 'inlineCode']).toContain(node.type)
        if (node.type === 'text') expect(node.value).not.toMatch(/[@#!]\w|\bGH-\d/)
      })
      expect(letters(toString(tree))).toBe(letters(text))
      expect(inertText(text)).not.toMatch(/^\/|\n|#\d/)
    }),
    { seed: 17, numRuns: 1500 },
  )
})

test('any path is one piece of code', () => {
  fc.assert(
    fc.property(typed, (text) => {
      expect(parser.parse(`In ${inertCode(text)}.`).children).toMatchObject([
        { children: [{ type: 'text' }, { type: 'inlineCode' }, { type: 'text' }] },
      ])
    }),
    { seed: 17, numRuns: 500 },
  )
})

test('code stays as it can be copied, a title gets no backslashes, and a secret is masked', () => {
  expect(inertText('Use `@scope/a_b` in a_b')).toBe('Use `@scope/a_b` in a\\_b')
  expect(inertTitle('Tell @team: fix a_b')).toBe('Tell @\u200Bteam: fix a_b')
  expect(inertText(`Use ghp_${'a1B2'.repeat(9)}`)).toBe('Use \\[secret\\]')
})
