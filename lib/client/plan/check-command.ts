import { parseInput } from '@/lib/engine/parse-input'
import { commandSchema, type CommandInput } from '@/lib/engine/plan/decide'
import { findField } from '@/lib/engine/plan/fields'
import type { Plan } from '@/lib/engine/plan/plan'

/** Refuses here what the server would refuse as malformed, so that a huge text is not sent and its own limit is named. */
export function checkCommand(plan: Plan | undefined, command: CommandInput): void {
  parseInput(commandSchema, command)
  if (command.type !== 'edit' || !plan) return
  const schema = findField(plan, command.field)?.schema
  if (schema) parseInput(schema, command.value)
}
