import type { QueryClient } from '@tanstack/react-query'
import type { ReadOutput } from '@/app/api/read/reads'
import { addCommentAction, commandPlanAction, editCommentAction } from '@/app/w/[workspace]/plans/actions'
import { takeAnswer } from '@/lib/client/live/keep-fresh'
import { readKey } from '@/lib/client/read-key'
import { perform } from '@/lib/client/use-action'
import { requiredText } from '@/lib/engine/limits'
import { parseInput } from '@/lib/engine/parse-input'
import { commandSchema, type CommandInput } from '@/lib/engine/plan/decide'
import { findField } from '@/lib/engine/plan/fields'
import type { Plan } from '@/lib/engine/plan/plan'
import { isCommand, type Entry } from './entry'

/** Refuses here what the server would refuse as malformed, so that a huge text is not sent and its own limit is named. */
function checkCommand(plan: Plan | undefined, command: CommandInput): void {
  parseInput(commandSchema, command)
  if (command.type !== 'edit' || !plan) return
  const schema = findField(plan, command.field)?.schema
  if (schema) parseInput(schema, command.value)
}

/** Sends one change as its author, and brings what is on screen up to date with it. */
export async function deliver(client: QueryClient, authorId: string, { id, plan, change }: Entry): Promise<void> {
  const { id: planId, workspace, key } = plan
  if (isCommand(change)) {
    const queryKey = readKey('plan', { workspace, key })
    checkCommand(client.getQueryData<ReadOutput<'plan'>>(queryKey)?.plan, change)
    const answer = await perform(() => commandPlanAction({ planId, idempotencyKey: id, command: change }, authorId))
    await takeAnswer(client, queryKey, answer)
    return
  }
  const text = parseInput(requiredText('A comment'), change.text)
  await perform<unknown>(() =>
    change.type === 'addComment'
      ? addCommentAction({ planId, commentId: id, to: change.to, text }, authorId)
      : editCommentAction({ planId, commentId: change.commentId, text }, authorId),
  )
  void client.invalidateQueries({ queryKey: readKey('threads', { workspace, key }) })
}
