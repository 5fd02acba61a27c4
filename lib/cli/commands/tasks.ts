import type { Command } from 'commander'

export function registerTasks(program: Command): void {
  program
    .command('tasks')
    .summary('slice a plan’s Markdown file into tasks')
    .description(
      'Slice a plan into tasks, one for each acceptance criterion, in dependency order. It needs no server and writes no file. It exits 1 and says why when the plan cannot be sliced.',
    )
    .argument('<plan>', 'the plan’s Markdown file, or - for standard input')
    .option('--json', 'print the task manifest as JSON')
    .action(async (file: string, options: { json?: boolean }) => {
      const { runTasks } = await import('./tasks-run')
      const { stdout, stderr, exitCode } = await runTasks(file, options.json ?? false)
      // A reader such as `head` may close the pipe early, which is no failure.
      process.stdout.on('error', (error: NodeJS.ErrnoException) => {
        if (error.code !== 'EPIPE') throw error
      })
      process.stderr.write(stderr)
      process.stdout.write(stdout)
      process.exitCode = exitCode
    })
}
