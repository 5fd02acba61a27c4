import type { QueryClient } from '@tanstack/react-query'
import type { ReadOutput } from '@/app/api/read/reads'
import { addCommentAction, commandPlanAction, editCommentAction } from '@/app/w/[workspace]/plans/actions'
import { takeAnswer } from '@/lib/client/live/keep-fresh'
import { checkCommand } from '@/lib/client/plan/check-command'
import { readKey } from '@/lib/client/read-key'
import { perform } from '@/lib/client/use-action'
import { parseInput } from '@/lib/engine/parse-input'
import { requiredText } from '@/lib/engine/limits'
import { isCommand, type Entry } from './entry'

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
