import { z } from 'zod'
import { refuse } from '@/lib/engine/refusal'
import type { Database } from '@/lib/server/database/client'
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

export function signOnCookie(db: Database, state: SignOnState): Promise<Cookie> {
  const sealed = seal(JSON.stringify({ ...state, until: Date.now() + SECONDS * 1000 }), PURPOSE)
  return makeCookie(db, 'sign_on', sealed, SECONDS)
}

export async function signOnStateOf(db: Database, cookieHeader: string): Promise<SignOnState | null> {
  const text = unseal(await readCookie(db, 'sign_on', cookieHeader), PURPOSE)
  const state = stateSchema.safeParse(JSON.parse(text ?? 'null')).data
  return state && state.until > Date.now() ? state : null
}

/** Carries a failure's words to the sign-in page. In the address, anyone could put words of their own there. */
export function failureCookie(db: Database, message: string): Promise<Cookie> {
  return makeCookie(db, 'sign_on_failure', seal(message, `${PURPOSE} failure`), 60)
}

export async function failureIn(db: Database, cookieHeader: string): Promise<string | null> {
  return unseal(await readCookie(db, 'sign_on_failure', cookieHeader), `${PURPOSE} failure`)
}
