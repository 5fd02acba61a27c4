import { Command } from 'commander'
import { description, version } from '@/package.json'
import { registerAudit } from './commands/audit'
import { registerDemo } from './commands/demo'
import { registerDraft } from './commands/draft'
import { registerGround } from './commands/ground'
import { registerHook } from './commands/hook'
import { registerInit } from './commands/init'
import { registerOperatorCommands } from './commands/operate'
import { registerStart } from './commands/start'
import { registerTasks } from './commands/tasks'
import { registerVerify } from './commands/verify'

const program = new Command('groundplan')
  .description(description)
  .version(version)
  .showHelpAfterError('Add --help to see how it is used.')

registerStart(program)
registerDemo(program)
registerOperatorCommands(program)
registerGround(program)
registerDraft(program)
registerTasks(program)
registerAudit(program)
registerVerify(program)
registerHook(program)
registerInit(program)

await program.parseAsync()
