import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { Option, type Command } from 'commander'
import { draftPlan } from '@/lib/drafting/testing/draft-plan'
import { openSnapshot } from '@/lib/repo/open-snapshot'
import { readChange, readReferences } from './changes'
import { showDraft } from './show-draft'
import { tallyOf, tallyTable, type Tally } from './tally'

interface DraftsOptions {
  repos?: string
  cache: string
  show?: boolean
}

/** Drafts each change from its message at the commit before it, and compares the draft with the change. */
export async function compareDrafts(
  cases: string[],
  { repos, cache, show }: DraftsOptions,
  print: (text: string) => void,
): Promise<void> {
  const references = (await Promise.all(cases.map(readReferences))).flat()
  const tallies = new Map<string, Tally>()
  for (const reference of references) {
    const change = await readChange(reference, repos)
    const indexDir = join(cache, 'indexes', encodeURIComponent(change.repo))
    const snapshot = await openSnapshot({ gitDir: change.gitDir, commit: change.before, indexDir })
    const plan = await draftPlan(change.request, snapshot)
    if (show) print(showDraft(plan, change))
    tallies.set(change.name, tallyOf(plan, change))
  }
  print(tallyTable(tallies))
}

export function registerDraftsBench(program: Command): void {
  program
    .command('drafts')
    .description('draft past changes from their messages, and compare each draft with what was done')
    .argument('<case...>', 'repository@commit, or a .jsonl file of {"repo", "commit", "risk"}')
    .addOption(new Option('--repos <dir>', 'the folder that holds the clones').env('GROUNDPLAN_BENCH_REPOS'))
    .option('--cache <dir>', 'where indexes are kept', join(tmpdir(), 'groundplan-bench'))
    .option('--show', 'print each draft, for reading')
    .action((cases: string[], options: DraftsOptions) =>
      compareDrafts(cases, options, (text) => process.stdout.write(`${text}\n`)),
    )
}
