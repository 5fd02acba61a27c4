import { writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { makeRepository } from '@/lib/repo/testing/make-repository'
import { compareDrafts } from './drafts'

async function changed() {
  const repository = await makeRepository({
    'tax.py': 'def round_tax(): 1\n',
    'cart.py': 'def total(): 1\n',
    'test_tax.py': 'from tax import round_tax\n',
  })
  onTestFinished(repository.dispose)
  const commit = await repository.commit(
    { 'tax.py': 'def round_tax(): 2\n', 'cart.py': 'def total(): 2\n', 'test_tax.py': 'pass\n' },
    'Round down in round_tax (#4)',
  )
  const run = async (cases, show = false) => {
    const printed = []
    await compareDrafts(cases, { cache: repository.indexDir, show }, (text) => printed.push(text))
    return printed.join('\n').replace(/ +/g, ' ')
  }
  return { repo: repository.dir, commit, run, file: join(repository.dir, 'cases.jsonl') }
}

test('a draft made before a change is tallied against that change', async () => {
  const { repo, commit, run, file } = await changed()
  await writeFile(file, `${JSON.stringify({ repo, commit, risk: 'HIGH' })}\n`)
  expect(await run([file])).toContain('| all | 1 of 1 | 1 of 2 | 0 of 1 | 1 of 1 | 0 of 1 |')
})

test('a change can be named as repository@commit, and its draft shown', async () => {
  const { repo, run } = await changed()
  expect(await run([`${repo}@HEAD`], true)).toContain('U1 Round down in round_tax\n')
})

test('a bad case is refused by its line, and an unknown commit by its name', async () => {
  const { repo, run, file } = await changed()
  await writeFile(file, '\n{"repo": "x"}\n')
  await expect(run([file])).rejects.toThrow('Line 2 of')
  await expect(run([repo])).rejects.toThrow('neither repository@commit nor')
  await expect(run([`${repo}@nope`])).rejects.toThrow('named "nope"')
})
