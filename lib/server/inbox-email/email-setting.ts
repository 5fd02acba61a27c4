import { z } from 'zod'
import { refuse } from '@/lib/engine/refusal'
import { environment } from '@/lib/server/core/environment'
import { bySlug, workspaceOperation } from '@/lib/server/core/operation'

export const readInboxEmail = workspaceOperation({
  name: 'readInboxEmail',
  role: 'viewer',
  input: z.object({ workspace: z.string() }),
  workspaceOf: bySlug,
  run: async ({ db, caller, workspaceId }) => ({
    isOn: (await db.membership.count({ where: { workspaceId, userId: caller.id, emailsInbox: true } })) > 0,
    canSend: environment().mail !== null,
  }),
})

/** Each person's own choice, for one workspace. What already waits is not sent. */
export const setInboxEmail = workspaceOperation({
  name: 'setInboxEmail',
  role: 'viewer',
  input: z.object({ workspace: z.string(), isOn: z.boolean() }),
  workspaceOf: bySlug,
  run: ({ caller, workspaceId, transaction }, { isOn }) =>
    transaction(async (tx) => {
      if (isOn && !environment().mail)
        refuse('conflict', 'This server has no mail set up, so it cannot send any. Ask whoever runs it.')
      const where = { workspaceId, userId: caller.id }
      await tx.membership.updateMany({ where, data: { emailsInbox: isOn } })
      if (!isOn) await tx.dueEmail.deleteMany({ where })
    }),
})
