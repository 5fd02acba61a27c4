import type { Command } from 'commander'
import type { GroundOptions } from './ground-run'

const HELP = `
Examples:
  groundplan ground --repo . "let users export a drawing as PDF"
  groundplan ground --batch requests.jsonl --json

Each line of a batch is {"id", "repo", "commit", "query"}, where "repo" is a folder. A line that cannot
be answered prints {"id", "error"}, the rest go on, and the exit code is 1.

Nothing is written into the repository. The index is kept in GROUNDPLAN_DATA_DIR if that is set,
otherwise in your cache folder.`

export function registerGround(program: Command): void {
  program
    .command('ground')
    .description('find the files that a change is most likely to touch, with no server')
    .argument('[text...]', 'the change, in plain words')
    .option('--repo <dir>', 'a clone or a bare repository (default: the current folder)')
    .option('--rev <rev>', 'the branch, tag or commit to search (default: HEAD)')
    .option('--batch <file>', 'answer each line of a JSON Lines file')
    .option('--json', 'print JSON, one object a line')
    .addHelpText('after', HELP)
    .action(async (words: string[], options: GroundOptions) => {
      const [{ runGround }, { terminal }] = await Promise.all([import('./ground-run'), import('./batch')])
      process.exitCode = await runGround(words.join(' '), options, terminal())
    })
}
