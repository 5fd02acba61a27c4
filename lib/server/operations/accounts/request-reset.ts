import { z } from 'zod'
import { refuse } from '@/lib/engine/refusal'
import { emailField } from '@/lib/server/accounts/fields'
import { requirePasswordsOn } from '@/lib/server/accounts/password'
import { countAttempt } from '@/lib/server/auth/sign-in-attempts'
import { environment } from '@/lib/server/environment'
import { enqueue } from '@/lib/server/jobs/enqueue'
import { openOperation } from '@/lib/server/operations/operation'

/** It never looks for the account. The worker does. */
export const requestReset = openOperation({
  name: 'requestReset',
  input: z.object({ email: emailField }),
  async run({ db }, { email }) {
    requirePasswordsOn()
    if (!environment().mail) refuse('not_found', 'This Groundplan sends no email. Ask an admin for a reset link.')
    await countAttempt(db, email, 'reset-request')
    await enqueue(db, { name: 'send-reset-email', email })
  },
})
