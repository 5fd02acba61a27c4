import { z } from 'zod'
import { refuse } from '@/lib/engine/refusal'
import { addWorkspace } from '@/lib/server/accounts/add-workspace'
import { workspaceNameField } from '@/lib/server/accounts/fields'
import { openOperation, signedIn } from '@/lib/server/operations/operation'

export const createWorkspace = openOperation({
  name: 'createWorkspace',
  input: z.object({ name: workspaceNameField }),
  run({ db, caller }, { name }) {
    const me = signedIn(caller)
    return db.$transaction(async (tx) => {
      if (!(await tx.membership.findFirst({ where: { userId: me.id, role: 'owner' } }))) {
        refuse('forbidden', 'Only an owner can create a workspace. Ask one to create it and invite you.')
      }
      return addWorkspace(tx, me, name)
    })
  },
})
