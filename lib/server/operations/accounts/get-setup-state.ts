import { z } from 'zod'
import { setupStateOf } from '@/lib/server/accounts/setup-link'
import { openOperation } from '@/lib/server/operations/operation'

export const getSetupState = openOperation({
  name: 'getSetupState',
  input: z.object({ token: z.string().default('') }),
  run: ({ db }, { token }) => setupStateOf(db, token),
})
