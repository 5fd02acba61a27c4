import fc from 'fast-check'
import { expect, test } from 'vitest'
import { makeOrigin } from '@/lib/repo/remote/testing/make-remote'
import { cite } from './cite'
import { HistoryReader } from './history-reader'
import { sortCitation } from './sort-citation'

const LINES = Array.from({ length: 20 }, (_, index) => `const line${index + 1} = ${index + 1}`)
const text = (lines: string[]) => `${lines.join('\n')}\n`
const edited = (line: number, to = 'edited', lines = LINES) => lines.with(line - 1, to)

/** Lines 5 to 7 of a.ts are cited. Commits whose message starts with "Ours" are expected. */
async function citedRepository() {
  const origin = await makeOrigin({ 'a.ts': text(LINES), 'other.ts': 'other\n' })
  const citation = cite({ commit: await origin.head(), path: 'a.ts', startLine: 5, lines: LINES.slice(4, 7) })
  return {
    ...origin,
    citation,
    write: (lines: string[], message = 'Theirs', path = 'a.ts') => origin.commit({ [path]: text(lines) }, message),
    sort: async (given = citation) =>
      sortCitation(new HistoryReader(origin.dir), given, await origin.head(), ({ message }) =>
        message.startsWith('Ours'),
      ),
  }
}

test('an edit elsewhere leaves a citation unchanged, at the new commit', async () => {
  const { write, sort, citation } = await citedRepository()
  const commit = await write(edited(8))
  expect(await sort()).toEqual({ state: 'unchanged', now: { ...citation, commit } })
})

test('follows lines down their file and across a rename', async () => {
  const { write, rename, sort, citation } = await citedRepository()
  await write(['new', ...LINES])
  await rename('a.ts', 'lib/é "b".ts')
  expect(await sort()).toMatchObject({
    state: 'moved',
    now: { path: 'lib/é "b".ts', startLine: 6, endLine: 8, hash: citation.hash },
  })
})

test('follows a renamed file whose other lines were then all rewritten', async () => {
  const { write, rename, sort } = await citedRepository()
  await rename('a.ts', 'b.ts')
  await write(['all new', ...LINES.slice(4, 7)], 'Theirs', 'b.ts')
  expect(await sort()).toMatchObject({ state: 'moved', now: { path: 'b.ts', startLine: 2 } })
})

test('gives the new lines of a changed citation, and forgets a change that was reverted', async () => {
  const { write, sort } = await citedRepository()
  await write(edited(6))
  expect(await sort()).toMatchObject({ state: 'changed', now: { lines: [LINES[4], 'edited', LINES[6]] } })
  await write(LINES)
  expect((await sort()).state).toBe('unchanged')
})

test('deleted lines and a deleted file are gone', async () => {
  const repository = await citedRepository()
  await repository.write(LINES.toSpliced(4, 3))
  expect(await repository.sort()).toEqual({ state: 'gone', now: null })
  await repository.delete('a.ts')
  expect(await repository.sort()).toEqual({ state: 'gone', now: null })
})

test('an expected commit may change or delete the lines', async () => {
  const repository = await citedRepository()
  await repository.commit({}, '')
  await repository.write(edited(6), 'Ours\n\nWith a body.')
  await repository.write(['new', ...edited(6)])
  expect(await repository.sort()).toMatchObject({
    state: 'moved',
    now: { startLine: 6, lines: [LINES[4], 'edited', LINES[6]] },
  })
  await repository.delete('a.ts', 'Ours')
  expect(await repository.sort()).toEqual({ state: 'moved', now: null })
})

test.each([
  ['Ours', 'Ours', 'moved'],
  ['Ours', 'Theirs', 'changed'],
])('a merge of "%s" and "%s" leaves the lines %s', async (first, second, state) => {
  const { write, branch, switchTo, commit, git, sort } = await citedRepository()
  await branch('topic')
  await write(edited(6), first)
  await write(edited(6, 'edited again'), second)
  await commit({ 'third.ts': 'third\n' }, 'Theirs, elsewhere')
  await switchTo('main')
  await commit({ 'other.ts': 'changed\n' }, 'Theirs')
  await git('merge', '--no-ff', '--message', 'Merge topic', 'topic')
  expect((await sort()).state).toBe(state)
})

test('what a force-push changed is not put down to an expected commit after it', async () => {
  const { write, git, sort, citation } = await citedRepository()
  const dropped = await write(edited(6, 'dropped'))
  await git('reset', '--hard', citation.commit)
  await write(edited(15), 'Ours')
  const atDropped = cite({ ...citation, commit: dropped, lines: edited(6, 'dropped').slice(4, 7) })
  expect(await sort(atDropped)).toMatchObject({ state: 'changed', now: { lines: citation.lines } })
})

test('sorts by the stored lines when their commit is lost', async () => {
  const { write, sort, citation } = await citedRepository()
  const lost = { ...citation, commit: 'a'.repeat(40) }
  expect((await sort(lost)).state).toBe('unchanged')
  await write(edited(6))
  expect(await sort(lost)).toMatchObject({ state: 'changed', now: { lines: [LINES[4], 'edited', LINES[6]] } })
})

test('over any history, lines are flagged exactly when someone else edited them', async () => {
  const step = fc.record({
    act: fc.constantFrom('insert above', 'edit below', 'edit cited', 'rename'),
    by: fc.constantFrom('Ours', 'Theirs'),
  })
  await fc.assert(
    fc.asyncProperty(fc.array(step, { minLength: 1, maxLength: 5 }), async (steps) => {
      const { write, rename, sort } = await citedRepository()
      let [lines, path, startLine] = [LINES, 'a.ts', 5]
      for (const [index, { act, by }] of steps.entries()) {
        if (act === 'rename') await rename(path, (path = `moved-${index}.ts`), by)
        else if (act === 'insert above') [lines, startLine] = [[`inserted ${index}`, ...lines], startLine + 1]
        else lines = edited(startLine + (act === 'edit cited' ? index % 3 : 8), `edited ${index}`, lines)
        await write(lines, by, path)
      }
      const { state, now } = await sort()
      expect(state === 'changed').toBe(steps.some(({ act, by }) => act === 'edit cited' && by === 'Theirs'))
      expect(now).toMatchObject({ path, startLine, lines: lines.slice(startLine - 1, startLine + 2) })
    }),
    { seed: 1, numRuns: 30 },
  )
})
