import { tmpdir } from 'node:os'
import { basename, join } from 'node:path'
import type { Command } from 'commander'
import shipped from '@/lib/repo/fit/weights.json'
import { findRepository, readCaseSets } from '../cases'
import { casesOption, positive, print, report, reposOption, writeWeights } from '../command-line'
import { changeOfCase, draftChanges } from '../drafts/draft-changes'
import { draftTable } from '../drafts/tally'
import { onOthers, type Places, readDesignCases } from './design-cases'
import { measureDesignSpeed } from './design-speed'
import { collectFitSamples } from './fit-samples'
import { judgeSample, judgeTable } from './judge-table'
import { mineDesigns } from './mine-designs'
import { trainFit } from './train-fit'

interface DesignsOptions extends Places {
  cases: string[]
  train?: string[]
  history?: string[]
  reuse?: boolean
  shipped?: boolean
  write?: boolean
  byRepo?: boolean
}

async function judgeDesigns(options: DesignsOptions): Promise<void> {
  const samples = await collectFitSamples(await readDesignCases(options.cases), options, report)
  const extra = await collectFitSamples(await readDesignCases(options.train ?? []), options, report)
  if (options.write) return writeWeights('lib/repo/fit/weights.json', trainFit([...samples, ...extra]))
  const judged = options.shipped
    ? samples.map((sample) => judgeSample(shipped, sample))
    : onOthers(samples, extra, trainFit, judgeSample)
  print(judgeTable(judged, ({ sample }) => (options.byRepo ? sample.repo : 'All')))
  const changes = (await readDesignCases(options.cases)).map(changeOfCase)
  print(`\n${draftTable(await draftChanges(changes, changes, options), options.byRepo ?? false)}`)
}

export function registerDesignsBench(program: Command): void {
  program
    .command('designs')
    .description('measure how designs are judged and drafted, each repository with weights fitted on the others')
    .addOption(casesOption())
    .addOption(reposOption())
    .option('--cache <dir>', 'where indexes and samples are kept', join(tmpdir(), 'groundplan-bench'))
    .option('--reuse', 'take the samples of the last run; right only if the cases and signals have not changed')
    .option('--train <paths...>', 'more cases to fit on, which are not reported')
    .option('--history <repos...>', 'repositories whose history is mined to fit the drafts on')
    .option('--shipped', 'use the shipped weights and fit nothing')
    .option('--write', 'fit the weights on all the cases, and write them into the product')
    .option('--by-repo', 'report each repository apart')
    .action(judgeDesigns)

  program
    .command('design-speed')
    .description('time the last gate’s check of a design of 20 files against git grep')
    .argument('<repo>', 'a folder, or owner/name under --repos')
    .addOption(casesOption())
    .addOption(reposOption())
    .action(async (repo: string, options: { cases: string[]; repos?: string }) => {
      const cases = (await readCaseSets(options.cases)).flatMap((set) => set.cases)
      const requests = cases.filter((one) => basename(one.repo) === basename(repo)).map(({ query }) => query)
      print(await measureDesignSpeed(findRepository(repo, options.repos), requests))
    })

  program
    .command('mine-designs')
    .description('print cases of real and wrong designs, made from the history of repositories')
    .argument('<repo...>', 'a folder, or owner/name under --repos')
    .addOption(reposOption())
    .option('--count <count>', 'cases for each repository', positive, 30)
    .option('--depth <count>', 'how many of the newest commits to draw from', positive, 300)
    .action(async (repos: string[], options: { repos?: string; count: number; depth: number }) => {
      for (const repo of repos) {
        const cases = await mineDesigns(repo, findRepository(repo, options.repos), options.count, options.depth)
        for (const mined of cases) print(JSON.stringify(mined))
      }
    })
}
