import type { Command } from 'commander'
import type { VerifyOptions } from './verify-run'

const HELP = `
Examples:
  groundplan verify specs/004-export/tasks.md --base origin/main
  groundplan verify docs/plans/2027-01-04-001-export.md --repo ../shop --base main --head export --json

It reads every format that audit does. The change is what the head has gained since it left the base, as in a pull request.

Exit codes: 0 when every ticked task is backed, 1 when one is not, 2 when it could not be checked.`

export function registerVerify(program: Command): void {
  program
    .command('verify')
    .description('compare a change with its plan: which tasks it backs, and what lies outside them')
    .argument('<file>', 'the plan’s file, or - for standard input')
    .requiredOption('--base <rev>', 'the branch, tag or commit that the change is to join')
    .option('--head <rev>', 'the branch, tag or commit that holds the change', 'HEAD')
    .option('--repo <dir>', 'a clone or a bare repository', '.')
    .option('--tag <name>', 'which tag of a Task Master file to read')
    .option('--json', 'print the comparison as JSON')
    .addHelpText('after', HELP)
    // A mistyped option must not look like a tick with no work.
    .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : 2))
    .action(async (file: string, options: VerifyOptions) => {
      const { runVerify } = await import('./verify-run')
      const { stdout, stderr, exitCode } = await runVerify(file, options)
      // A reader such as `head` may stop listening early.
      process.stdout.on('error', () => process.exit())
      process.exitCode = exitCode
      process.stderr.write(stderr)
      process.stdout.write(stdout)
    })
}
