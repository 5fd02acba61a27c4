import type { Command } from 'commander'
import { errorMessage } from '@/lib/cli/launch-error'

const SETTINGS = '\nIt takes the same settings as "start".'

function fail(error: unknown): void {
  console.error(errorMessage(error))
  process.exitCode = 1
}

export function registerOperatorCommands(program: Command): void {
  program
    .command('doctor')
    .description('check the set-up, and say how to mend what is wrong; exits 1 on a problem')
    .option('--json', 'print the findings as JSON')
    .addHelpText('after', SETTINGS)
    .action(async (options: { json?: boolean }) => {
      const { doctor } = await import('@/lib/cli/operator/doctor')
      await doctor({ json: options.json ?? false })
    })

  program
    .command('backup')
    .description('save the database and the secret in one file; Groundplan may be running')
    .argument('[file]', 'a new file (default: one named for the time)')
    .addHelpText('after', SETTINGS)
    .action(async (file?: string) => {
      const { backUp } = await import('@/lib/cli/operator/backup')
      await backUp(file).catch(fail)
    })

  program
    .command('restore')
    .description('load a backup into a new data folder, or into an empty database at DATABASE_URL')
    .argument('<file>', 'a file that "backup" made')
    .addHelpText('after', SETTINGS)
    .action(async (file: string) => {
      const { restore } = await import('@/lib/cli/operator/backup')
      await restore(file).catch(fail)
    })

  program
    .command('reset-password')
    .description('print a one-time link that sets a new password for an account')
    .argument('<email>', 'the address of the account')
    .addHelpText('after', SETTINGS)
    .action(async (email: string) => {
      const { printResetLink } = await import('@/lib/cli/operator/reset-password')
      await printResetLink(email).catch(fail)
    })
}
