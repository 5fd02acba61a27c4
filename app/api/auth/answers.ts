import { NextResponse } from 'next/server'
import { call, refusalResponse } from '@/app/_server/call'
import { jsonBody } from '@/app/_server/json-body'
import type { Refusal } from '@/lib/engine/refusal'
import type { Cookie } from '@/lib/server/auth/cookies'
import { failureCookie } from '@/lib/server/auth/sign-on'
import { environment } from '@/lib/server/core/environment'
import type { Operation } from '@/lib/server/core/operation'

// Routes, not actions: an action that sets a cookie renders its page again, which would flash "this link was used".
// Another site can send neither JSON nor DELETE without a preflight, and none is granted.

export function cookiesOf(request: Request): string {
  return request.headers.get('cookie') ?? ''
}

/** Performs an operation on a request's JSON and cookies, and sets the cookies that it gives. */
export async function answerWithCookies<Input>(
  request: Request,
  operation: Operation<Input, Cookie & { knownBrowser?: Cookie }>,
): Promise<Response> {
  const body = request.method === 'DELETE' ? ({ ok: true, value: {} } as const) : await jsonBody(request)
  if (!body.ok) return refusalResponse(body.refusal)
  // The operation validates its own input.
  const result = await call(operation, { ...body.value, cookieHeader: cookiesOf(request) } as Input)
  if (!result.ok) return refusalResponse(result.refusal)
  const { knownBrowser, ...cookie } = result.value
  const response = new NextResponse(null, { status: 204 })
  response.cookies.set(cookie)
  if (knownBrowser) response.cookies.set(knownBrowser)
  return response
}

/** A path starts at the public address, which the request's own does not show behind a proxy. */
export function redirectTo(address: string, ...cookies: Cookie[]): Response {
  const response = NextResponse.redirect(new URL(address, environment().publicUrl), 303)
  response.headers.set('Cache-Control', 'no-store')
  for (const cookie of cookies) response.cookies.set(cookie)
  return response
}

export function backToSignIn({ message }: Refusal, next: string): Response {
  const query = new URLSearchParams({ next, failed: '1' })
  return redirectTo(`/sign-in?${query.toString()}`, failureCookie(message))
}
