import { newId } from '@/lib/client/new-id'
import { commandSchema, decide, type Command, type CommandInput } from '@/lib/engine/plan/decide'
import { findField } from '@/lib/engine/plan/fields'
import type { Plan } from '@/lib/engine/plan/plan'
import type { CommandContext } from '@/lib/engine/plan/turn'

/** Safe to show before the server answers: applying one twice changes nothing, and none passes a gate. */
const SHOWN_AT_ONCE = new Set<Command['type']>([
  'setTaskStatus',
  'setTaskPriority',
  'assignTask',
  'setOwner',
  'setPriority',
  'setTargetDate',
  'tickStep',
  'judgeCommit',
  'addUnit',
  'removeUnit',
  'moveUnit',
  'moveRow',
  'splitUnit',
  'mergeUnits',
  'rewriteDesign',
  'undo',
  'redo',
  'fixPath',
  'mendFiles',
  'dismissFinding',
  'dismissPattern',
  'confirmCitation',
  'answerQuestion',
  'deferQuestion',
  'confirmSection',
])

/** The plan as it will be once what is under way has been saved. */
export function withOptimisticUpdates(
  saved: Plan,
  changes: CommandInput[],
  given: Omit<CommandContext, 'now' | 'newId'>,
): Plan {
  let plan = saved
  for (const change of changes) {
    if (change.type === 'edit') plan = findField(plan, change.field)?.with(change.value) ?? plan
    const command = SHOWN_AT_ONCE.has(change.type) && commandSchema.safeParse(change).data
    const result = command && decide(plan, command, { ...given, now: saved.updatedAt, newId })
    if (result && result.ok) plan = result.value.plan
  }
  // An edit names a version that the server has seen.
  return plan === saved ? saved : { ...plan, fieldVersions: saved.fieldVersions }
}
