import type { Command } from 'commander'
import type { DraftOptions } from './draft-run'

const HELP = `
Examples:
  groundplan draft "let users export a drawing as PDF" > plan.md
  groundplan draft --from 1f707c56 "add a rate limit middleware"
  groundplan draft --batch requests.jsonl --json

It prints a plan's file, which "groundplan tasks" and "groundplan audit" read. The closest past changes,
and a warning if the draft is a guess, go to standard error. A batch is as for "groundplan ground".`

export function registerDraft(program: Command): void {
  program
    .command('draft')
    .description('draft a plan from the closest past changes, as the board does, with no server')
    .argument('[text...]', 'the change, in plain words')
    .option('--repo <dir>', 'a clone or a bare repository (default: the current folder)')
    .option('--rev <rev>', 'the branch, tag or commit to draft from (default: HEAD)')
    .option('--from <commit>', 'copy the shape of this past change')
    .option('--batch <file>', 'answer each line of a JSON Lines file')
    .option('--json', 'print JSON, one object a line')
    .addHelpText('after', HELP)
    .action(async (words: string[], options: DraftOptions) => {
      const [{ runDraft }, { terminal }] = await Promise.all([import('./draft-run'), import('./batch')])
      process.exitCode = await runDraft(words.join(' '), options, terminal())
    })
}
