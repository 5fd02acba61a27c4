import { expect, test } from 'vitest'
import type { LanguageFamily } from '@/lib/text/languages'
import { findDefinitions } from './definitions'
import { parseEnclosingDefinition } from './syntax-tree'

const SAMPLES: [LanguageFamily, string, string, string[]][] = [
  [
    'python',
    'a.py',
    'RATE = 1\nclass Cart:\n    async def total(self):\n        x = here(1)',
    ['RATE', 'Cart', 'total'],
  ],
  [
    'script',
    'a.ts',
    'export const RATE = 1\nexport class Cart {\n  async total(a: number): Promise<void> {\n    if (a) {\n      const x = here(1)\n    }\n  }\n}',
    ['RATE', 'Cart', 'total'],
  ],
  ['go', 'a.go', 'package a\ntype Cart struct{}\nfunc (c *Cart) total() {\n\there(1)\n}', ['Cart', 'total']],
  [
    'rust',
    'a.rs',
    'pub struct Cart;\nimpl Cart {\n    pub(crate) async fn total() {\n        here(1);\n    }\n}',
    ['Cart', 'total'],
  ],
  ['ruby', 'a.rb', 'class Cart\n  def self.total\n    here(1)\n  end\nend', ['Cart', 'total']],
  ['c', 'a.c', '#define RATE 1\nint declared(void);\nstatic char *total(int a)\n{\n  here(1);\n}', ['RATE', 'total']],
  [
    'java',
    'A.java',
    'public final class Cart {\n  public List<Item> total(int a) {\n    return here(1);\n  }\n}',
    ['Cart', 'total'],
  ],
  [
    'java',
    'A.cs',
    'public class Cart {\n  public async Task<int> total() {\n    return here(1);\n  }\n}',
    ['Cart', 'total'],
  ],
  [
    'php',
    'a.php',
    '<?php\nfinal class Cart {\n  public static function total() {\n    here(1);\n  }\n}',
    ['Cart', 'total'],
  ],
]

test.each(SAMPLES)('outlines %s in %s', (language, _, text, names) => {
  expect(findDefinitions(text.split('\n'), language).map(({ name }) => name)).toEqual(names)
})

test.each(SAMPLES)('parses %s in %s for the definition around a line', async (_, path, text) => {
  const lineOf = (word: string) => text.split('\n').findIndex((line) => line.includes(word)) + 1
  expect(await parseEnclosingDefinition(path, text, lineOf('here'))).toEqual({
    name: expect.stringMatching(/^(Cart\.)?total$/),
    startLine: lineOf('total'),
  })
})

test('outlines a language that has no grammar', async () => {
  const text = 'defmodule Shop.Cart do\n  def total(cart) do\n  end\nend'
  expect(await parseEnclosingDefinition('cart.ex', text, 2)).toBeUndefined()
  expect(findDefinitions(text.split('\n'), 'other')).toEqual([
    { name: 'Cart', line: 1 },
    { name: 'total', line: 2 },
  ])
})

test('a line between definitions is in none', async () => {
  expect(await parseEnclosingDefinition('a.py', 'def one():\n    pass\nprint(1)\n', 3)).toBeNull()
})
