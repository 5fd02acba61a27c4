import { z } from 'zod'
import { endSession } from '@/lib/server/auth/session'
import { openOperation } from '@/lib/server/operations/operation'

export const signOut = openOperation({
  name: 'signOut',
  input: z.object({ cookieHeader: z.string() }),
  run: ({ db }, { cookieHeader }) => endSession(db, cookieHeader),
})
