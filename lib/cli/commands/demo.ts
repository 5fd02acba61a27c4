import type { Command } from 'commander'

const HELP = `
It makes a small repository, three made-up people and a plan in every state, and prints a link that signs you in.
It serves this machine only, keeps everything in a temporary folder, and removes that when you stop it.
Your own data folder, DATABASE_URL, mail server and sign-in provider are not used.`

export function registerDemo(program: Command): void {
  program
    .command('demo')
    .description('try Groundplan on a throw-away workspace, with nothing to connect')
    .option('--port <number>', 'the port to serve on (default: any free one)')
    .addHelpText('after', HELP)
    .action(async (options: { port?: string }) => {
      await (await import('@/lib/cli/demo/launch-demo')).launchDemo(options)
    })
}
