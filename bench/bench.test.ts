import { expect, onTestFinished, test } from 'vitest'
import { evaluate, logistic, singleRow } from '@/lib/repo/rank/network'
import { makeRepository } from '@/lib/repo/testing/make-repository'
import { collectSamples } from './collect-samples'
import { mineCases } from './mine'
import { isOwn } from './sample'
import { scoreOnOthers } from './score-samples'
import { rankingTable } from './tables'
import { trainNetwork } from './train-network'

const MINING = { count: 10, depth: 100, share: 1, allGroups: false }

/** A repository with a file for each subject, and then a commit that changes each. */
async function repositoryAbout(...subjects: string[]) {
  const repository = await makeRepository(
    Object.fromEntries(subjects.map((name) => [`${name}.py`, `def ${name}(): 1`])),
  )
  onTestFinished(repository.dispose)
  for (const name of subjects)
    await repository.commit({ [`${name}.py`]: `def ${name}(): 2` }, `Make the ${name} give two`)
  return repository
}

test('a mined case is a message, the commit before it, and the source files it modified', async () => {
  const repository = await makeRepository({ 'tax.py': '1', 'test_tax.py': '1', 'README.md': '1' })
  onTestFinished(repository.dispose)
  const before = await repository.head()
  const message = 'Round the tax to whole cents (#12)\n\nSigned-off-by: Owner <owner@example.test>'
  await repository.commit({ 'tax.py': '2', 'test_tax.py': '2', 'new.py': 'new' }, message)
  await repository.commit({ 'README.md': '2' }, 'Describe how the tax is rounded')
  await repository.commit({ 'tax.py': '3' }, 'Oops')

  expect(await mineCases('shop', repository.dir, MINING)).toMatchObject([
    { repo: 'shop', commit: before, query: 'Round the tax to whole cents', gold: ['tax.py'] },
  ])
})

test('training learns what no straight line can', () => {
  const corners = [0, 1].flatMap((a) => [0, 1].map((b) => ({ table: singleRow({ a, b }), isTrue: a !== b })))
  const network = trainNetwork(
    corners.map(({ table, isTrue }) => ({
      table,
      weight: 1,
      slopes: ([output]) => [logistic(output) - Number(isTrue)],
    })),
    { hiddenUnits: 12, epochs: 600, learningRate: 0.05, decay: 0 },
  )
  expect(corners.map(({ table }) => evaluate(network, table)[0] > 0)).toEqual([false, true, true, false])
})

test("a repository's own answers have no say in its score", async () => {
  const [shop, sky] = [await repositoryAbout('invoice', 'cart', 'tax'), await repositoryAbout('comet', 'orbit', 'lens')]
  const cases = [...(await mineCases(shop.dir, shop.dir, MINING)), ...(await mineCases(sky.dir, sky.dir, MINING))]
  const samples = await collectSamples([{ name: 'mined', cases }], { cache: shop.indexDir }, () => undefined)
  expect(samples.filter((sample) => sample.form === 'whole' && !isOwn(sample))).toHaveLength(6)

  const outcomes = scoreOnOthers(samples, Infinity, () => undefined)
  expect(rankingTable(outcomes, ({ sample }) => sample.set)).toMatch(/mined +\| 6 +\| Groundplan \| 100\.0/)

  const spoiled = samples.map((sample) =>
    sample.repo === shop.dir ? { ...sample, gold: sample.gold.map(() => 1) } : sample,
  )
  const levelsIn = (scored: typeof outcomes) =>
    scored.filter(({ sample }) => sample.repo === shop.dir).map(({ level }) => level)
  expect(levelsIn(scoreOnOthers(spoiled, Infinity, () => undefined))).toEqual(levelsIn(outcomes))
})
