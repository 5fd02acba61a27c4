import fc from 'fast-check'
import { expect, test } from 'vitest'
import { LEARNING } from '@/lib/engine/discover/testing/scopes'
import { learningSchema } from '@/lib/engine/research/saved-learning'
import { learningEdits, updateLearningIndex } from '@/lib/formats/learning-files'
import { readLearningIndex } from './learning-index'

const saved = (changes = {}) => ({
  ...LEARNING,
  id: 'l1',
  slug: 'flush',
  by: 'Member',
  at: '2027-01-04T10:00:00Z',
  ...changes,
})
const THEIRS = '- filename: pattern/theirs.md\n  domain: a\n  applicability: DIRECT\n  summary: Theirs.\n'
const INDEXES = [
  '',
  '# Ours\n\nNo list yet.\n',
  '## Entries\n\n```yaml\nentries: []\n```\n',
  `## Entries\n\n\`\`\`yaml\nentries:\n${THEIRS}\`\`\`\n\n## By Domain\n\n- a\n`.replaceAll('\n', '\r\n'),
]

test('whatever a learning says, the index reads it back beside what was there, and twice equals once', () => {
  const piece = fc.oneof(
    fc.string({ unit: 'binary', maxLength: 8 }),
    fc.constantFrom('\n```\n', '\n- a: ', ' #', 'no', '\u2028'),
  )
  const text = fc.array(piece, { maxLength: 4 }).map((pieces) => `a${pieces.join('')}z`.slice(0, 50).toWellFormed())
  fc.assert(
    fc.property(fc.constantFrom(...INDEXES), text, text, text, (existing, title, summary, tag) => {
      const learning = saved(learningSchema.parse({ ...LEARNING, title, summary, tags: [tag] }))
      const { content } = updateLearningIndex(existing, [learning])
      const { entries, warnings } = readLearningIndex(content)
      expect(warnings).toEqual([])
      expect(entries).toMatchObject([
        { path: 'docs/learn/gotcha/flush.md', title: learning.title, summary: learning.summary, tags: learning.tags },
        ...readLearningIndex(existing).entries,
      ])
      expect(updateLearningIndex(content, [learning]).content).toBe(content)
    }),
    { seed: 1, numRuns: 150 },
  )
})

test.each(['<<<<<<< ours\n', '```yaml\nentries: [{filename: a.md}]\n```\n'])(
  'an index like %j is left, with a warning',
  (text) => {
    expect(updateLearningIndex(text, [saved()])).toEqual({
      content: text,
      warning: expect.stringContaining('left as it is'),
    })
  },
)

test('a publish writes the learning’s file once, and keeps later edits to it', () => {
  const [file, index] = learningEdits({ key: '2027-01-04-001', savedLearnings: [saved()] })
  expect([file.path, index.path]).toEqual(['docs/learn/gotcha/flush.md', 'docs/learn/index.md'])
  expect(file.edit(null).content).toMatch(
    /^---\nslug: flush\ntype: gotcha\n[^]*# Flush the queue file\n[^]*example\.test/,
  )
  expect(file.edit('Edited').content).toBe('Edited')
})
