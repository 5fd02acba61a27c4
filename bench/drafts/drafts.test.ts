import { writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { makeRepository } from '@/lib/repo/testing/make-repository'
import { mineWideFeatures } from './changes'
import { compareDrafts } from './drafts'

async function changed() {
  const member = (name) => [`notifiers/${name}.py`, `def send_by_${name}(): 1\n`]
  const repository = await makeRepository({
    ...Object.fromEntries(['sms', 'email', 'push'].map(member)),
    'cart.py': '1\n',
  })
  onTestFinished(repository.dispose)
  const commit = await repository.commit(
    Object.fromEntries([member('fax'), ['cart.py', '2\n']]),
    'Add a fax notifier (#4)',
  )
  await repository.commit({ 'cart.py': '3\n' }, 'Round the total of the cart')
  const run = async (cases) =>
    (await compareDrafts(cases, { cache: repository.indexDir, shipped: true })).replace(/ +/g, ' ')
  return { repo: repository.dir, commit, run, file: join(repository.dir, 'cases.jsonl') }
}

test('a wide feature is mined, drafted at the commit before it, and tallied against what was done', async () => {
  const { repo, commit, run, file } = await changed()
  const mined = await mineWideFeatures(repo, 10)
  expect(mined).toEqual([{ repo, commit }])
  await writeFile(file, JSON.stringify(mined[0]))
  expect(await run([file])).toContain('| All | 1 | 0 of 1 | 0 of 0 | 1 of 1 | 1 of 1 | 0 of 0 | 1 of 1 |')
})

test('a bad case is refused by its line, and an unknown commit by its name', async () => {
  const { repo, run, file } = await changed()
  await writeFile(file, '\n{"repo": "x"}\n')
  await expect(run([file])).rejects.toThrow('Line 2 of')
  await expect(run([repo])).rejects.toThrow('neither repository@commit nor')
  await expect(run([`${repo}@nope`])).rejects.toThrow('named "nope"')
})
