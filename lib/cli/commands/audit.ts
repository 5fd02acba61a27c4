import type { Command } from 'commander'
import type { AuditOptions } from './audit-run'

const HELP = `
Examples:
  groundplan audit specs/004-export/tasks.md --repo .
  groundplan audit plan.md --repo . --request "Let users set an expiry date on a share link"
  groundplan audit docs/plans/2027-01-04-001-export.md --repo . --server https://plans.example.com

It reads any Markdown plan that names files or steps, such as one from Claude Code, Cursor, Codex, Superpowers,
BMAD, Backlog.md, GSD, Spec Kit, Kiro or OpenSpec, and Task Master's tasks.json. Nothing in a plan is run.

With --repo it also judges the design as the board's last gate would. A poor fit is a warning, never an error.
Each line of a batch is {"id", "repo", "commit", "plan", "request"}, where "repo" is a folder and "plan" a file.

Exit codes: 0 when it is clean or has only warnings, 1 when it has errors, 2 when it could not be checked.`

export function registerAudit(program: Command): void {
  program
    .command('audit')
    .description('check any tool’s plan for wrong paths, stray and missing files, cycles and unknown dependencies')
    .argument('[file]', 'the plan’s file, or - for standard input')
    .option('--repo <dir>', 'a clone or a bare repository; without it, paths are not checked')
    .option('--rev <rev>', 'the branch, tag or commit to check against (default: HEAD)')
    .option('--request <text>', 'what the plan is meant to do (default: its own title and opening)')
    .option('--tag <name>', 'the tag to read of a Task Master file (default: master, or else the first)')
    .option('--batch <file>', 'audit the plan on each line of a JSON Lines file')
    .option('--json', 'print the tasks and findings as JSON')
    .option('--server <url>', 'also fail unless this Groundplan has passed or approved the file’s content')
    .option('--token <token>', 'an API token for --server (default: GROUNDPLAN_TOKEN)')
    .addHelpText('after', HELP)
    // A mistyped option must not look like a plan with errors.
    .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : 2))
    .action(async (file: string | undefined, given: AuditOptions, command: Command) => {
      const options = { token: process.env.GROUNDPLAN_TOKEN, ...given }
      const { runAudit, runAuditBatch } = await import('./audit-run')
      // A reader such as `head` may stop listening early.
      process.stdout.on('error', () => process.exit())
      if (options.batch !== undefined) {
        if ([file, options.repo, options.rev, options.request].some((each) => each !== undefined))
          command.error('--batch takes each plan, repository, commit and request from its file. Leave the others out.')
        const { terminal } = await import('./batch')
        process.exitCode = await runAuditBatch(options.batch, options, terminal())
        return
      }
      if (file === undefined) command.error('Give a plan’s file, - for standard input, or --batch.')
      const { stdout, stderr, exitCode } = await runAudit(file, options)
      process.exitCode = exitCode
      process.stderr.write(stderr)
      process.stdout.write(stdout)
    })
}
