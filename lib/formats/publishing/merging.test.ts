import fc from 'fast-check'
import { expect, test } from 'vitest'
import { versionOf } from '@/lib/engine/plan/fields'
import { SEEDED } from '@/lib/engine/tasks/testing/arbitrary-units'
import { after, afterEdit, makePlan } from '@/lib/engine/testing/make-plan'
import { arbitraryPlan } from '@/lib/formats/testing/arbitrary-plan'
import { afterPublish, compose, isUnedited, ownFiles } from './compose'
import { editCommands } from './edit-commands'
import { mergeLines } from './merge-lines'
import { joinParts, splitParts } from './parts'
import { readStatuses } from './read-statuses'
import { syncEdits } from './sync-edits'

const plan = after(makePlan(), { type: 'createTasks' })
const publish = (now, files = [], commit = 'first') =>
  compose(now, files).composed.map((file) => afterPublish(file, commit))
const fileAt = (ending) => ownFiles(plan).find(({ path }) => path.endsWith(ending))

/** The files once a branch is found to have this text for one of them. */
function found(files, path, text, branch = 'plan') {
  const side = {
    branch,
    commit: 'c',
    isDefault: branch === 'main',
    texts: new Map([[path, text]]),
    earlier: [],
    contains: new Set(),
  }
  return files.map((file) => syncEdits(file, side).file)
}
const composedAt = (now, files, path) => compose(now, files).composed.find((file) => file.path === path)

function accepted(ending, old, text) {
  const { path, content } = fileAt(ending)
  const { board, edits } = composedAt(plan, found(publish(plan), path, content.replace(old, text)), path)
  return editCommands({ plan, newId: () => crypto.randomUUID() }, path, board, edits[0]).reduce(
    (now, command) => after(now, { ...command, version: versionOf(now, command.field) }),
    plan,
  )
}

test('edits to different lines both land, in either order, and edits to the same line never do', () => {
  const base = Array.from({ length: 8 }, (_, at) => `line ${at}`)
  const change = fc.record({ at: fc.nat(7), lines: fc.nat(2) })
  const apply = (...changes) =>
    base
      .flatMap((line, at) => {
        const own = changes.find((each) => each.at === at)
        return own ? Array.from({ length: own.lines }, (_, copy) => `${own.side} ${copy}`) : line
      })
      .join('\n')
  fc.assert(
    fc.property(change, change, (first, second) => {
      const [one, other] = [
        { ...first, side: 'one' },
        { ...second, side: 'other' },
      ]
      const isClash = one.at === other.at && one.lines + other.lines > 0
      expect(mergeLines(apply(), apply(one), apply(other))).toBe(isClash ? null : apply(one, other))
    }),
    SEEDED,
  )
})

test('any plan’s files come apart and together unchanged, and a section added to one survives the next publish', () => {
  fc.assert(
    fc.property(arbitraryPlan, (any) => {
      const files = ownFiles(any)
      for (const { path, content } of files.slice(0, 9)) expect(joinParts(splitParts(path, content))).toBe(content)
      const [{ path, content }] = files
      const edited = found(publish(any), path, `${content}\n## Ours\n\nKept.\n`)
      const next = composedAt({ ...any, delivery: { ...any.delivery, overview: 'New' } }, edited, path)
      expect([next.content, next.edits]).toEqual([`${next.board}\n## Ours\n\nKept.\n`, []])
    }),
    { ...SEEDED, numRuns: 15 },
  )
})

test('what a formatter does to a file is no proposal', () => {
  const { path, content } = fileAt('-restart.md')
  const formatted = content
    .replaceAll('| --- |', '| ------- |')
    .replace(/^( *)- /gm, '$1* ')
    .replace(/title: (.*)/, "title: '$1'")
  expect(composedAt(plan, found(publish(plan), path, formatted), path).edits).toEqual([])
})

test('an edit to an older publish on the default branch conflicts with the board’s later change to that line', () => {
  const { path, content } = fileAt('-restart.md')
  const later = afterEdit(plan, 'delivery.overview', 'Ours.')
  const files = found(
    publish(later, publish(plan), 'second'),
    path,
    content.replace('Keep queued exports.', 'Theirs.'),
    'main',
  )
  expect(composedAt(later, files, path).edits).toMatchObject([{ state: 'conflict', theirs: '## Overview\n\nTheirs.' }])
})

test('notes that the two branches put in the same place are both kept, and a file with notes is not one to remove', () => {
  const { path, content } = fileAt('-step-1.md')
  const onBranch = found(publish(plan), path, `${content}\n## Log\n\nOne.\n`)
  const files = found(onBranch, path, `${content}\n## Log\n\nTwo.\n`, 'main')
  expect(composedAt(plan, files, path).content).toBe(`${content}\n## Log\n\nOne.\nTwo.\n`)
  expect(files.filter((file) => !isUnedited(file)).map(({ paths }) => paths)).toEqual([[path]])
})

test.each([
  ['in-progress', 'completed'],
  ['for-review', 'for-review'],
  ['done', 'completed'],
])('a task that is ticked off and given the status %s at once is %s', (word, status) => {
  const revision = (ending, old, text) => {
    const { path, content } = fileAt(ending)
    return { path, before: content, after: content.replace(old, text) }
  }
  const revisions = [revision('/index.md', '[ ] T01', '[x] T01'), revision('-step-1.md', 'not-started', word)]
  expect([...readStatuses(revisions).statuses]).toEqual([['t01', status]])
})

test.each([
  [
    '-input.md',
    '- No export is lost',
    '- Nothing is lost',
    { scope: { successCriteria: [{ id: 's1', text: 'Nothing is lost in a restart' }] } },
  ],
  ['-scope.md', 'are lost', 'vanish', { scope: { problem: 'Queued exports vanish on a restart.' } }],
  ['-scope.md', 'Mode: smart', 'Mode: Detailed', { mode: 'detailed' }],
  [
    '-research.md',
    'None found.',
    '- Redis 7.2 (data)',
    { research: { stack: [{ name: 'Redis', version: '7.2', kind: 'data' }] } },
  ],
  ['-design.md', 'to disk', 'to Redis', { design: { approach: 'Write each queued export to Redis.' } }],
  ['-restart.md', /^title: .*/m, 'title: Keep them', { title: 'Keep them' }],
  [
    '-restart.md',
    '| --- | --- | --- |',
    '$&\n| Disk | High | U2 trims |',
    { delivery: { risks: [{ impact: 'HIGH', unitIds: ['u2'] }] } },
  ],
  ['-step-2.md', 'priority: P0', 'priority: P2', { tasks: [{ priority: 'P0' }, { priority: 'P2' }] }],
  ['-step-2.md', /^title: .*/m, 'title: Keep it', { tasks: [{}, { title: 'Keep it' }] }],
])('an accepted edit to *%s (%s) changes its field', (ending, old, text, expected) => {
  expect(accepted(ending, old, text)).toMatchObject(expected)
})

test('a unit that is added or removed in the file is added or removed on the board', () => {
  const unit = '- U3. **Trim**\n  - Dependencies: U1\n  - Acceptance Criteria:\n    - Old exports go\n\n'
  expect(accepted('-design.md', /- U2\..*?(?=## Complexity)/s, unit).design.units).toMatchObject([
    { id: 'u1' },
    { number: 3, name: 'Trim', dependsOn: ['u1'], criteria: [{ text: 'Old exports go' }] },
  ])
})

test.each([
  ['-scope.md', '-001-scope', '-002-scope', 'An id cannot change'],
  ['-scope.md', /## Problem.*?(?=## )/s, '', 'no section “Problem”'],
  ['-design.md', '**Dependencies:** U1', '**Dependencies:** U9', 'no unit U9'],
])('an edit that would break *%s (%s) cannot be accepted', (ending, old, text, why) => {
  expect(() => accepted(ending, old, text)).toThrow(why)
})

test.each(['T01', '2.1', 'U3', 'item-4'])(
  'the file of task %s takes a team’s addition along when its title changes',
  (label) => {
    const titled = (title) => ({ ...plan, tasks: plan.tasks.with(0, { ...plan.tasks[0], label, title }) })
    const { path, content } = ownFiles(titled('First')).find((file) => file.path.endsWith('-first.md'))
    const files = found(publish(titled('First')), path, `${content}\n## Ours\n\nKeep this.\n`)
    expect(compose(titled('Second'), files).dropped).toEqual([])
    expect(composedAt(titled('Second'), files, path.replace('-first', '-second')).content).toContain('Keep this.')
  },
)
