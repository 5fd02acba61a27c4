import { expect, test } from 'vitest'
import { readFrontmatter } from './frontmatter'

test('keys that nest without end on one line are refused', () => {
  expect(() => readFrontmatter(`---\ntitle:\n- ${': '.repeat(20_000)}\ntier: fast\n---\n`)).toThrow(
    'nested more than 50 deep',
  )
})
