import { expect, test } from 'vitest'
import { MISTAKES, planted } from './plant'

const REAL = 'src/export/retry.test.ts'

test('each mistake keeps the ending of the name', () => {
  expect(Object.values(MISTAKES).map((mistake) => mistake(REAL))).toEqual([
    'src/export/retrq.test.ts',
    'src/export/common/retry.test.ts',
    'src/export/coordinator.test.ts',
  ])
})

test('a path is wrong wherever it stands, however short, and its namesakes stay right', () => {
  const text = (name) => `[${name}](../src/export/${name}), \`export/${name}:3\`, (${name}). Not lib/retry.test.ts.`
  expect(planted(text('retry.test.ts'), REAL, 'src/export/again.test.ts')).toBe(text('again.test.ts'))
})
