import { newId } from '@/lib/client/new-id'
import { commandSchema, decide, type Command } from '@/lib/engine/plan/decide'
import { findField } from '@/lib/engine/plan/fields'
import type { Plan } from '@/lib/engine/plan/plan'
import type { Circumstances } from '@/lib/engine/plan/turn'
import type { SessionState } from './plan-session'

/** Safe to show before the server answers: applying one twice changes nothing, and none passes a gate. */
const SHOWN_AT_ONCE = new Set<Command['type']>([
  'setTaskStatus',
  'setTaskPriority',
  'assignTask',
  'tickStep',
  'judgeCommit',
  'addUnit',
  'removeUnit',
  'fixPath',
  'dismissPattern',
  'confirmCitation',
  'answerQuestion',
  'deferQuestion',
  'confirmSection',
])

/** The plan as it will be once what is under way has been saved. */
export function foresee(
  saved: Plan,
  { edits, commands }: SessionState,
  given: Omit<Circumstances, 'now' | 'newId'>,
): Plan {
  let plan = saved
  for (const input of commands.filter(({ type }) => SHOWN_AT_ONCE.has(type))) {
    const command = commandSchema.safeParse(input).data
    const result = command && decide(plan, command, { ...given, now: saved.updatedAt, newId })
    if (result?.ok) plan = result.value.plan
  }
  for (const [field, { value }] of Object.entries(edits)) plan = findField(plan, field)?.with(value) ?? plan
  return plan
}
