import { expect, test } from 'vitest'
import { readLearningIndex } from './learning-index'
import { matchLearnings } from './learnings'

const entry = (name, domain, tags, applicability) =>
  `  - filename: docs/learn/gotcha/${name}.md\n    domain: ${domain}\n    tags: [${tags}]\n    applicability: ${applicability}\n    summary: About ${name}.\n`
const index = (...entries) => `# Index\n\n## Entries\n\n\`\`\`yaml\nentries:\n${entries.join('')}\`\`\`\n`
const { entries } = readLearningIndex(
  index(
    entry('redis-ttl', 'storage', 'redis, caching', 'DIRECT'),
    entry('pool-size', 'storage', 'redis', 'RECOMMENDED'),
    entry('old-cluster', 'storage', 'redis', 'HISTORICAL'),
    entry('warm-thumbnail-previews', 'media', 'caching', 'DIRECT'),
    entry('bump-first', 'release', 'versioning', 'INFORMATIONAL'),
  ),
)
const found = (prose) =>
  matchLearnings(prose, entries, []).learnings.map(({ title, relevance }) => `${relevance} ${title}`)

test('same domain and DIRECT is HIGH, another current match is MEDIUM, and the rest is dropped', () => {
  expect(found('Keep sessions in Redis')).toEqual(['HIGH Redis ttl', 'MEDIUM Pool size'])
})

test('a match in a domain that shares a tag is MEDIUM', () => {
  expect(found('Warm thumbnail previews from Redis')).toContain('MEDIUM Warm thumbnail previews')
  expect(found('Warm thumbnail previews')).toEqual([])
})

test('stems and near spellings match', () => {
  expect(found('Cache the board')).toContain('HIGH Redis ttl')
  expect(matchLearnings('Change the verssioning', entries, []).learningGaps[0].domain).toBe('release')
})

test('a matched domain or a nominated area with no kept learning is a gap', () => {
  expect(matchLearnings('Automate versioning', entries, ['security']).learningGaps).toEqual([
    { domain: 'release', followUp: expect.stringContaining('release') },
    { domain: 'security', followUp: expect.stringContaining('security') },
  ])
})

test('no learnings at all means no gaps', () => {
  expect(matchLearnings('Automate versioning', [], ['security']).learningGaps).toEqual([])
})

test('a malformed entry is skipped with a warning, and its neighbours are kept', () => {
  const read = readLearningIndex(
    index('  - filename: [unclosed\n', entry('kept', 'a', 'b', 'direct'), '  - domain: alone\n').replaceAll(
      '\n',
      '\r\n',
    ),
  )
  expect(read.entries.map(({ title }) => title)).toEqual(['Kept'])
  expect(read.warnings).toEqual([expect.stringContaining('Entry 1 '), expect.stringContaining('Entry 3 ')])
})
