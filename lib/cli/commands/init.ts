import { Option, type Command } from 'commander'
import type { InitOptions } from '@/lib/cli/init/run-init'
import { AGENTS } from '@/lib/formats/agent-settings'

const HELP = `
Examples:
  groundplan init
  groundplan init --agent claude-code codex --server https://plans.example.com

It shows each change and asks before it writes. What the files already hold is kept, and no token is written, so they
can be committed. Run it again to add an agent or to change the server.`

export function registerInit(program: Command): void {
  program
    .command('init')
    .description('set up a repository’s coding agents: the plan hook, the MCP entry and a few lines of AGENTS.md')
    .addOption(
      new Option('--agent <names...>', 'default: those that the repository or you already use').choices(AGENTS),
    )
    .option('--server <url>', 'the Groundplan to review plans on')
    .option('--repo <dir>', 'a folder of the repository', '.')
    .addOption(new Option('-y, --yes', 'write without asking').conflicts('dryRun'))
    .option('--dry-run', 'only show the changes')
    .addHelpText('after', HELP)
    .action(async (options: InitOptions) => {
      const { runInit } = await import('@/lib/cli/init/run-init')
      process.exitCode = await runInit(options, process)
    })
}
