import { z } from 'zod'
import { openResetLink } from '@/lib/server/accounts/reset-link'
import { openOperation } from '@/lib/server/operations/operation'

/** Opening a link does not use it up, since mail scanners open links too. */
export const previewReset = openOperation({
  name: 'previewReset',
  input: z.object({ token: z.string() }),
  run: async ({ db }, { token }) => ({ email: (await openResetLink(db, token)).user.email }),
})
