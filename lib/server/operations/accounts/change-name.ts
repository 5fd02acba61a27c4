import { refuse } from '@/lib/engine/refusal'
import { newAccountFields } from '@/lib/server/accounts/fields'
import { isNameTaken, lockNames, rename } from '@/lib/server/accounts/names'
import { openOperation, signedIn } from '@/lib/server/operations/operation'

export const changeName = openOperation({
  name: 'changeName',
  input: newAccountFields.pick({ name: true }),
  async run({ db, caller }, { name }) {
    const { id } = signedIn(caller)
    await db.$transaction(async (tx) => {
      const me = await lockNames(tx, id)
      if (name === me.name) return
      const workspaceIds = (await tx.membership.findMany({ where: { userId: id } })).map((each) => each.workspaceId)
      if (await isNameTaken(tx, { id, name }, workspaceIds)) {
        const message =
          'Someone you work with has that name, or one like it, or had it. Add an initial or another name.'
        refuse('conflict', message, { field: 'name' })
      }
      await rename(tx, me, name)
    })
  },
})
