import { z } from 'zod'
import { refuse } from '@/lib/engine/refusal'
import { accountFor } from '@/lib/server/accounts/account-for-identity'
import { recordConfirmation } from '@/lib/server/accounts/confirmation'
import { identityFrom, reasonOf } from '@/lib/server/auth/provider'
import { startSession } from '@/lib/server/auth/session'
import { requireSignOn, signOnStateOf } from '@/lib/server/auth/sign-on-state'
import { environment } from '@/lib/server/environment'
import { log } from '@/lib/server/log'
import { openOperation } from '@/lib/server/operations/operation'

/** Takes the query that the provider sent the browser back with. `joined` is the slug, if a new account joined one. */
export const finishSignOn = openOperation({
  name: 'finishSignOn',
  input: z.object({ query: z.string(), cookieHeader: z.string() }),
  async run({ db, caller }, { query, cookieHeader }) {
    const settings = requireSignOn()
    const state = signOnStateOf(cookieHeader)
    if (!state) refuse('invalid', 'This sign-in took too long, or began in another browser. Try again.')
    const identity = await identityFrom(settings, environment().publicUrl, query, state).catch((error: unknown) => {
      log.warn({ reason: reasonOf(error) }, 'A sign-on failed')
      if (new URLSearchParams(query).get('error') === 'access_denied') {
        refuse('forbidden', 'The sign-in was cancelled, or the provider did not allow it.')
      }
      refuse('invalid', 'The provider’s answer could not be used. Try again, or tell whoever runs Groundplan.')
    })
    const { userId, joined } = await accountFor(db, identity, { startedAt: state.next, caller, cookieHeader })
    await recordConfirmation(db, identity)
    return { session: await startSession(db, userId), joined }
  },
})
