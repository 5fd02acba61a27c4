import { chmod } from 'node:fs/promises'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { makeRepository } from '@/lib/repo/testing/make-repository'
import { realChanges } from './real-changes'

test('blank lines and trailing space are no change, while indentation, a mode, an empty file and bytes are', async () => {
  const text = 'if a:\n  b\nc\n'
  const odd = ':100644 a\tb\n é.txt'
  const files = { 'blank.py': text, 'crlf.py': text, 'indent.py': text, 'run.sh': text, gone: '', [odd]: text }
  const repository = await makeRepository({ ...files, 'a.bin': Uint8Array.of(0, 1) })
  onTestFinished(repository.dispose)
  const first = await repository.head()
  const blank = await repository.commit({ 'blank.py': 'if a:  \n\n  b\nc\n', 'crlf.py': text.replaceAll('\n', '\r\n') })
  await chmod(join(repository.dir, 'run.sh'), 0o755)
  const last = await repository.commit({
    'indent.py': 'if a:\n  b\n  c\n',
    'a.bin': Uint8Array.of(0, 2),
    'empty.py': '',
    gone: null,
    [odd]: 'd',
  })
  const changes = await realChanges(repository.dir, [
    { from: first, to: last },
    { from: first, to: blank },
    { from: null, to: first },
  ])
  expect(changes.get(blank)).toEqual([])
  expect(changes.get(first)).toHaveLength(7)
  expect(changes.get(last).map(({ kind, path }) => `${kind} ${path}`)).toEqual([
    `modify ${odd}`,
    'modify a.bin',
    'create empty.py',
    'delete gone',
    'modify indent.py',
    'modify run.sh',
  ])
})
