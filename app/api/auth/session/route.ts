import { NextResponse } from 'next/server'
import { call, refusalResponse } from '@/app/_server/call'
import type { Result } from '@/lib/engine/refusal'
import type { SessionCookie } from '@/lib/server/auth/session'
import { signIn } from '@/lib/server/operations/accounts/sign-in'
import { signOut } from '@/lib/server/operations/accounts/sign-out'

// Routes, not actions: an action that sets a cookie renders its page again, which would flash "this link was used".
// Another site can send neither JSON nor DELETE without a preflight, and none is granted.

function respond(result: Result<SessionCookie>): Response {
  if (!result.ok) return refusalResponse(result.refusal)
  const response = new NextResponse(null, { status: 204 })
  response.cookies.set(result.value)
  return response
}

export async function POST(request: Request): Promise<Response> {
  const isJson = request.headers.get('content-type')?.split(';')[0] === 'application/json'
  const body: unknown = isJson ? await request.json().catch(() => null) : null
  if (body === null) return refusalResponse({ code: 'invalid', message: 'Send the email and password as JSON.' })
  // The operation validates its own input.
  return respond(await call(signIn, body as { email: string; password: string }))
}

export async function DELETE(request: Request): Promise<Response> {
  return respond(await call(signOut, { cookieHeader: request.headers.get('cookie') ?? '' }))
}
