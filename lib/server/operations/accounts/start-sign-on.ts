import { z } from 'zod'
import { refuse } from '@/lib/engine/refusal'
import { authorizationRequest, reasonOf } from '@/lib/server/auth/provider'
import { requireSignOn, signOnCookie } from '@/lib/server/auth/sign-on-state'
import { environment } from '@/lib/server/environment'
import { log } from '@/lib/server/log'
import { openOperation } from '@/lib/server/operations/operation'

/** Gives the provider's address to go to, and the cookie without which its answer is worth nothing. */
export const startSignOn = openOperation({
  name: 'startSignOn',
  // A cookie holds 4 kB, so an overlong path is dropped.
  input: z.object({ next: z.string().max(2000).catch('/') }),
  async run(_call, { next }) {
    const { url, challenge } = await authorizationRequest(requireSignOn(), environment().publicUrl).catch(
      (error: unknown) => {
        log.error({ reason: reasonOf(error) }, 'The sign-on provider cannot be reached')
        refuse('unavailable', 'The sign-on provider cannot be reached. Try again, or tell whoever runs Groundplan.')
      },
    )
    return { url, cookie: signOnCookie({ ...challenge, next }) }
  },
})
