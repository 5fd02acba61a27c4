import type { Refusal } from '@/lib/engine/refusal'
import type { Database } from '@/lib/server/core/database/client'
import { HTTP_STATUS, refusalFor } from '@/lib/server/core/failure'
import { authenticate, REQUESTS_A_MINUTE, type Bearer } from '@/lib/server/tokens/authenticate'

export const BODY_BYTES = 1_000_000

export function errorBody({ code, message, field }: Refusal): object {
  return { error: { code, message, field } }
}

export function errorResponse(refusal: Refusal, status = HTTP_STATUS[refusal.code], headers = {}): Response {
  const challenge = refusal.code === 'unauthenticated' ? { 'WWW-Authenticate': 'Bearer' } : undefined
  return Response.json(errorBody(refusal), { status, headers: { ...challenge, ...headers } })
}

function tooMany(seconds: number): Response {
  const message = `A token can make ${REQUESTS_A_MINUTE} requests a minute. Try again in ${seconds} s.`
  return errorResponse({ code: 'rate_limited', message }, undefined, { 'Retry-After': String(seconds) })
}

/** Answers a request that has a valid token and is within its rate limit. Cookies count for nothing here. */
export async function withToken(
  db: Database,
  request: Request,
  answer: (bearer: Bearer) => Promise<Response>,
): Promise<Response> {
  const failed = async (error: unknown): Promise<Response> =>
    errorResponse(await refusalFor(error, db, `${request.method} ${new URL(request.url).pathname}`))
  const bearer = await authenticate(db, request.headers).catch(failed)
  if (bearer instanceof Response) return bearer
  const { count, resetSeconds } = bearer.usage
  const response = count > REQUESTS_A_MINUTE ? tooMany(resetSeconds) : await answer(bearer).catch(failed)
  response.headers.set('Cache-Control', 'no-store, no-transform')
  response.headers.set('RateLimit-Limit', String(REQUESTS_A_MINUTE))
  response.headers.set('RateLimit-Remaining', String(Math.max(0, REQUESTS_A_MINUTE - count)))
  response.headers.set('RateLimit-Reset', String(resetSeconds))
  return response
}
