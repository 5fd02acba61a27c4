import { expect, onTestFinished, test } from 'vitest'
import { makeRepository } from '@/lib/repo/testing/make-repository'
import { openAuditSource } from './audit-source'

test('history follows a missing file through each move, and files are read in any encoding', async () => {
  const wide = Buffer.from('\uFEFFconst größe = 1\n', 'utf16le')
  const repository = await makeRepository({ 'a.ts': 'one\n', 'gone.ts': 'two\n', 'wide.ts': wide, 'bom.ts': '\uFEFFé' })
  onTestFinished(repository.dispose)
  await repository.rename('a.ts', 'lib/b.ts')
  await repository.commit({ 'gone.ts': null, 'plan.md': '' })
  const commit = await repository.rename('lib/b.ts', 'src/c.ts')
  const { history, read } = await openAuditSource({ gitDir: repository.dir, commit, path: 'plan.md' })
  for (const count of [1, 200]) {
    const { moves, goneWithPlan } = await history([
      'a.ts',
      'gone.ts',
      ...Array.from({ length: count }, (_, at) => `${at}.ts`),
    ])
    expect([moves.get('a.ts'), [...goneWithPlan]]).toEqual(['src/c.ts', ['gone.ts']])
  }
  expect([await read('wide.ts'), await read('bom.ts')]).toEqual(['const größe = 1\n', 'é'])
})
