import { z } from 'zod'
import { refuse } from '@/lib/engine/refusal'
import { accountFor } from '@/lib/server/accounts/account-for-identity'
import { recordConfirmation } from '@/lib/server/accounts/confirmation'
import { environment } from '@/lib/server/core/environment'
import { log } from '@/lib/server/core/log'
import { openOperation } from '@/lib/server/core/operation'
import { seal, unseal } from '@/lib/server/core/seal'
import { makeCookie, readCookie, type Cookie } from './cookies'
import { authorizationRequest, identityFrom, reasonOf, type Challenge } from './provider'
import { startSession } from './session'
import type { SignOnSettings } from './settings'

const PURPOSE = 'sign-on'
const SECONDS = 15 * 60

const stateSchema = z.object({
  state: z.string(),
  nonce: z.string(),
  verifier: z.string(),
  next: z.string(),
  until: z.number(),
})

/** What a browser carries while it is away at the provider. `next` is the page that it set out from. */
type SignOnState = Challenge & { next: string }

function requireSignOn(): SignOnSettings {
  return environment().signOn ?? refuse('not_found', 'Single sign-on is not set up here. Sign in with your password.')
}

function signOnCookie(state: SignOnState): Cookie {
  const sealed = seal(JSON.stringify({ ...state, until: Date.now() + SECONDS * 1000 }), PURPOSE)
  return makeCookie('sign_on', sealed, { maxAge: SECONDS })
}

export function signOnStateOf(cookieHeader: string): SignOnState | null {
  const text = unseal(readCookie('sign_on', cookieHeader), PURPOSE)
  const state = stateSchema.safeParse(JSON.parse(text ?? 'null')).data
  return state && state.until > Date.now() ? state : null
}

/** Carries a failure's words to the sign-in page. In the address, anyone could put words of their own there. */
export function failureCookie(message: string): Cookie {
  return makeCookie('sign_on_failure', seal(message, `${PURPOSE} failure`), { maxAge: 60 })
}

export function failureIn(cookieHeader: string): string | null {
  return unseal(readCookie('sign_on_failure', cookieHeader), `${PURPOSE} failure`)
}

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
