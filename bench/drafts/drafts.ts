import { tmpdir } from 'node:os'
import { join } from 'node:path'
import type { Command } from 'commander'
import { positive, print, reposOption, writeWeights } from '@/bench/command-line'
import { readDesignCases } from '@/bench/designs/design-cases'
import { mineWideFeatures, readChange, readReferences, type PastChange } from './changes'
import { changeOfCase, collectSamples, draftChanges, type DraftOptions } from './draft-changes'
import { draftTable, wideTable } from './tally'
import { trainPrecedents } from './train-precedents'

interface WideOptions extends DraftOptions {
  train?: string[]
  write?: boolean
  byRepo?: boolean
}

const WIDE_FEATURES = join(import.meta.dirname, 'wide-features.jsonl')

/** Drafts each commit from its message, and compares the draft with what was done. */
export async function compareDrafts(given: string[], options: WideOptions): Promise<string> {
  const references = (await Promise.all((given.length > 0 ? given : [WIDE_FEATURES]).map(readReferences))).flat()
  const history = options.history ?? [...new Set(references.map(({ repo }) => repo))]
  const cases = (await readDesignCases(options.train ?? [])).map(changeOfCase)
  if (options.write) {
    const model = trainPrecedents(await collectSamples(cases, { ...options, history }))
    await writeWeights('lib/repo/precedents/weights.json', model)
    return ''
  }
  const changes: PastChange[] = []
  for (const reference of references) changes.push(await readChange(reference, options.repos))
  const drafted = await draftChanges(changes, cases, { ...options, history })
  return [wideTable, draftTable].map((table) => table(drafted, options.byRepo ?? false)).join('\n\n')
}

export function registerDraftsBench(program: Command): void {
  program
    .command('drafts')
    .description('draft wide features from their messages, each repository with weights fitted on the others')
    .argument('[case...]', 'repository@commit, or a .jsonl file of {"repo", "commit"} (default: the mined set)')
    .addOption(reposOption())
    .option('--cache <dir>', 'where indexes and samples are kept', join(tmpdir(), 'groundplan-bench'))
    .option('--reuse', 'take the samples of the last run; right only if the cases and signals have not changed')
    .option('--history <repos...>', 'repositories whose history is mined to fit on (default: those of the cases)')
    .option('--train <paths...>', 'cases of designs to fit on as well')
    .option('--shipped', 'use the shipped weights and fit nothing')
    .option('--write', 'fit the weights on all repositories, and write them into the product')
    .option('--by-repo', 'report each repository apart')
    .option('--show', 'print each draft, for reading')
    .action(async (cases: string[], options: WideOptions) => print(await compareDrafts(cases, options)))

  program
    .command('mine-features')
    .description('print commits that add a source file or a migration, and change other files with it')
    .argument('<repo...>', 'a folder, or owner/name under --repos')
    .addOption(reposOption())
    .option('--count <count>', 'commits for each repository', positive, 10)
    .action(async (repos: string[], options: { repos?: string; count: number }) => {
      for (const repo of repos)
        for (const mined of await mineWideFeatures(repo, options.count, options.repos)) print(JSON.stringify(mined))
    })
}
