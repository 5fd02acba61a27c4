import { z } from 'zod'
import { emailField } from '@/lib/server/accounts/fields'
import { startSession } from '@/lib/server/auth/session'
import { countAttempt, forgetAttempts } from '@/lib/server/auth/sign-in-attempts'
import { openOperation } from '@/lib/server/operations/operation'

export const signIn = openOperation({
  name: 'signIn',
  input: z.object({ email: emailField, password: z.string().min(1, 'Enter your password.') }),
  async run({ db }, { email, password }) {
    await countAttempt(db, email)
    const cookie = await startSession(db, email, password)
    await forgetAttempts(db, email)
    return cookie
  },
})
