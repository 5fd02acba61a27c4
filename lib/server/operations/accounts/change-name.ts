import { newAccountFields } from '@/lib/server/accounts/fields'
import { recordAccountChange } from '@/lib/server/accounts/record-change'
import { openOperation, signedIn } from '@/lib/server/operations/operation'

export const changeName = openOperation({
  name: 'changeName',
  input: newAccountFields.pick({ name: true }),
  async run({ db, caller }, { name }) {
    const { id, name: from } = signedIn(caller)
    if (name === from) return
    await db.$transaction(async (tx) => {
      await tx.user.update({ where: { id }, data: { name } })
      await recordAccountChange(
        tx,
        { id, name },
        { type: 'member.renamed', summary: `changed their name from ${from}`, details: { from, to: name } },
      )
    })
  },
})
