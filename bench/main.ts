import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { Command } from 'commander'
import shipped from '@/lib/repo/rank/weights.json'
import { registerAuditsBench } from './audits/audits'
import { type CaseSet, findRepository, readCaseSets } from './cases'
import { type CollectOptions, collectSamples } from './collect-samples'
import { casesOption, positive, print, report, reposOption, writeWeights } from './command-line'
import { registerDesignsBench } from './designs/designs'
import { registerDraftsBench } from './drafts/drafts'
import { registerFaultsBench } from './faults/faults'
import { fitModel } from './fit-model'
import { registerHookSpeedBench } from './hook-speed'
import { registerLimitsBench } from './limits/limits'
import { registerLiveBench } from './live/live'
import { mineCases, type MiningOptions } from './mine'
import { grouped } from './random'
import { scoreOnOthers, scoreSamples } from './score-samples'
import { measureSpeed } from './speed'
import { confidenceTable, rankingTable } from './tables'
import { registerTasksBench } from './tasks'
import { registerVerifySpeedBench } from './verify-speed'
import { registerWidePlanBench } from './wide-plan/wide-plan'

interface CaseOptions extends CollectOptions {
  cases: string[]
}

interface LocateOptions extends CaseOptions {
  train?: string[]
  folds?: number
  shipped?: boolean
  byRepo?: boolean
  speed: boolean
}

interface SpeedOptions {
  repos?: string
  rounds: number
  scale: number
}

const SPEED_ROUNDS = 5

/** Speed is measured on the repository with the most cases, at its head, with those cases' requests. */
async function printSpeed(sets: readonly CaseSet[], { repos, rounds, scale }: SpeedOptions): Promise<void> {
  const byRepo = grouped(
    sets.flatMap(({ cases }) => cases),
    ({ repo }) => repo,
  )
  const [busiest] = [...byRepo].sort(([, a], [, b]) => b.length - a.length)
  if (busiest === undefined) throw new Error('There are no cases. Make some with "npm run bench -- mine".')
  const [repo, cases] = busiest
  const queries = cases.map(({ query }) => query)
  print(`Speed on ${repo}\n`)
  print(await measureSpeed({ gitDir: findRepository(repo, repos), revision: 'HEAD', queries, rounds, scale }))
}

const program = new Command('npm run bench --').showHelpAfterError()

function caseCommand(name: string): Command {
  return program.command(name).addOption(casesOption()).addOption(reposOption())
}

function samplingCommand(name: string): Command {
  return caseCommand(name)
    .option('--cache <dir>', 'where indexes and samples are kept', join(tmpdir(), 'groundplan-bench'))
    .option('--reuse', 'take the samples of the last run; right only if the cases and signals have not changed')
}

samplingCommand('locate')
  .description('measure ranking and confidence, each repository with weights fitted on the others')
  .option('--train <paths...>', 'more cases to fit on, which are not reported')
  .option('--folds <count>', 'hold repositories out in this many groups, which is quicker than one by one', positive)
  .option('--shipped', 'use the shipped weights and fit nothing')
  .option('--by-repo', 'report each repository in place of each file of cases')
  .option('--no-speed', 'leave out the timings')
  .action(async (options: LocateOptions) => {
    const reported = await readCaseSets(options.cases)
    const samples = await collectSamples([...reported, ...(await readCaseSets(options.train ?? []))], options, report)
    const scored = options.shipped
      ? scoreSamples(shipped, samples)
      : scoreOnOthers(samples, options.folds ?? Infinity, report)
    const outcomes = scored.filter(({ sample }) => reported.some(({ name }) => name === sample.set))
    print(rankingTable(outcomes, ({ sample }) => (options.byRepo ? sample.repo : sample.set)))
    print(`\n${confidenceTable(outcomes)}\n`)
    if (options.speed) await printSpeed(reported, { repos: options.repos, rounds: SPEED_ROUNDS, scale: 1 })
  })

caseCommand('speed')
  .description('time indexing and queries against git grep, on the repository with the most cases')
  .option('--rounds <count>', 'how often to repeat everything', positive, SPEED_ROUNDS)
  .option('--scale <times>', 'also measure a repository this many times the size', positive, 1)
  .action(async (options: SpeedOptions & { cases: string[] }) => printSpeed(await readCaseSets(options.cases), options))

samplingCommand('fit')
  .description('fit the weights on all the cases, and write them into the product')
  .action(async (options: CaseOptions) => {
    const model = fitModel(await collectSamples(await readCaseSets(options.cases), options, report))
    await writeWeights('lib/repo/rank/weights.json', model)
  })

program
  .command('mine')
  .description('print cases made from the history of repositories')
  .argument('<repo...>', 'a folder, or owner/name under --repos')
  .addOption(reposOption())
  .option('--count <count>', 'cases for each repository', positive, 40)
  .option('--depth <count>', 'how many of the newest commits to draw from', positive, 1500)
  .option('--share <count>', 'ask this many successive changes of one commit', positive, 1)
  .option('--all-groups', 'include some changes to tests, docs or configuration alone', false)
  .action(async (repos: string[], options: MiningOptions & { repos?: string }) => {
    for (const repo of repos) {
      for (const mined of await mineCases(repo, findRepository(repo, options.repos), options))
        print(JSON.stringify(mined))
    }
  })

registerDesignsBench(program)
registerTasksBench(program)
registerLiveBench(program, positive)
registerFaultsBench(program, positive)
registerLimitsBench(program)
registerWidePlanBench(program)
registerDraftsBench(program)
registerHookSpeedBench(program)
registerAuditsBench(program)
registerVerifySpeedBench(program)

await program.parseAsync().catch((error: unknown) => {
  report(error instanceof Error ? error.message : String(error))
  process.exitCode = 1
})
