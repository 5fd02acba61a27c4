import { Argument, InvalidArgumentError, type Command } from 'commander'
import type { HookOptions } from '@/lib/cli/hook/decide'
import { HOOK_AGENTS, WAIT_MINUTES, type HookAgent } from '@/lib/formats/agent-settings'

const HELP = `
A coding agent runs this when it presents a plan; \`groundplan init\` sets that up. It reads the agent's event on
standard input and answers on standard output, with exit code 0.

A plan with errors is sent back to the agent, three times at most. With GROUNDPLAN_BOARD set to
https://TOKEN@your-board, it then goes on that board, and waits for its sign-off if the repository asks for one.
The hook never approves a plan in your place.`

function minutes(text: string): number {
  if (!/^\d+(?:\.\d+)?$/.test(text)) throw new InvalidArgumentError('Give a number of minutes.')
  return Number(text)
}

export function registerHook(program: Command): void {
  program
    .command('hook')
    .description('check the plan that a coding agent presents, and put it on the board')
    .addArgument(new Argument('<agent>', 'who runs it').choices(HOOK_AGENTS))
    .option('--server <url>', 'the team’s board: say so if GROUNDPLAN_BOARD is not for it')
    .option('--repository <name>', 'the board’s repository (default: the one that this is a clone of)')
    .option('--target-branch <name>', 'the branch that the plan is for (default: the repository’s own)')
    .option('--wait <minutes>', 'how long to wait for a sign-off', minutes, WAIT_MINUTES)
    .addHelpText('after', HELP)
    .action(async (agent: HookAgent, options: HookOptions) => {
      await (await import('./hook-run')).answerAgent(agent, options)
    })
}
