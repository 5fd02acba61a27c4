import { z } from 'zod'
import { refuse } from '@/lib/engine/refusal'
import { environment } from '@/lib/server/environment'
import { seal, unseal } from '@/lib/server/repositories/seal'
import { makeCookie, readCookie, type Cookie } from './cookies'
import type { Challenge } from './provider'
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

export function requireSignOn(): SignOnSettings {
  return environment().signOn ?? refuse('not_found', 'Single sign-on is not set up here. Sign in with your password.')
}

export function signOnCookie(state: SignOnState): Cookie {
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
