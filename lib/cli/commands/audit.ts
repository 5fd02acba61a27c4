import type { Command } from 'commander'

export interface AuditOptions {
  repo?: string
  rev?: string
  json?: boolean
  server?: string
  token?: string
}

const HELP = `
Examples:
  groundplan audit specs/004-export/tasks.md --repo .
  groundplan audit docs/plans/2027-01-04-001-export.md --repo . --server https://plans.example.com

It reads Arreio, GSD, Spec Kit, Kiro, OpenSpec, Task Master and Compound Engineering plans, and any Markdown
checklist. Nothing in a plan is run.

Exit codes: 0 when it is clean or has only warnings, 1 when it has errors, 2 when it could not be checked.`

export function registerAudit(program: Command): void {
  program
    .command('audit')
    .description('check any tool’s plan for wrong paths, cycles and unknown dependencies')
    .argument('<file>', 'the plan’s file, or - for standard input')
    .option('--repo <dir>', 'a clone or a bare repository; without it, paths are not checked')
    .option('--rev <rev>', 'the branch, tag or commit to check against (default: HEAD)')
    .option('--json', 'print the tasks and findings as JSON')
    .option('--server <url>', 'also fail unless this Groundplan has passed or approved the file’s content')
    .option('--token <token>', 'an API token for --server (default: GROUNDPLAN_TOKEN)')
    .addHelpText('after', HELP)
    // A mistyped option must not look like a plan with errors.
    .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : 2))
    .action(async (file: string, options: AuditOptions) => {
      const { runAudit } = await import('./audit-run')
      const { stdout, stderr, exitCode } = await runAudit(file, { token: process.env.GROUNDPLAN_TOKEN, ...options })
      process.exitCode = exitCode
      // A reader such as `head` may stop listening early.
      process.stdout.on('error', () => process.exit())
      process.stderr.write(stderr)
      process.stdout.write(stdout)
    })
}
