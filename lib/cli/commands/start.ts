import { Option, type Command } from 'commander'

const SETTINGS = `
Settings come from the environment, or from a .env file in a clone of Groundplan:
  PORT                    the port to serve on (default: 3000)
  HOST                    the address to serve on (default: 127.0.0.1)
  DATABASE_URL            your own PostgreSQL (default: an embedded one)
  GROUNDPLAN_DATA_DIR     where the embedded database, clones and indexes are kept
  GROUNDPLAN_URL          the address that people open, if it is not HOST and PORT
  GROUNDPLAN_LOCAL_ROOTS  the folders whose repositories any admin may connect

docs/reference/settings.md has the rest.`

export function registerStart(program: Command): void {
  program
    .command('start')
    .description('start the database, the web server and the worker, and print the link to open')
    .option('--dev', 'reload the web server and the worker as their sources change')
    .addOption(new Option('--only <part>', 'run one part, with the other elsewhere').choices(['web', 'worker']))
    .addHelpText('after', SETTINGS)
    .action(async (options: { dev?: boolean; only?: 'web' | 'worker' }) => {
      const { launch } = await import('@/lib/cli/launcher/launch')
      await launch({ dev: options.dev ?? false, only: options.only })
    })

  program
    .command('build')
    .description('build ahead of time what "start" would otherwise build')
    .action(async () => {
      const { buildProduct } = await import('@/lib/cli/build/build-product')
      const { loadSettingsFile } = await import('@/lib/cli/settings-file')
      loadSettingsFile()
      await buildProduct(new AbortController().signal)
    })
}
