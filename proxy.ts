import { NextResponse, type NextRequest } from 'next/server'
import { REQUESTED_PATH_HEADER } from '@/components/accounts/return-path'
import { ACTION_BYTES, SENT_TOO_MUCH } from '@/lib/engine/sent-too-much'
import { contentSecurityPolicy, NONCE_HEADER } from '@/lib/server/core/page-headers'

const HALF_A_YEAR = 180 * 24 * 60 * 60

function isDecodable(path: string): boolean {
  try {
    return !decodeURIComponent(path).includes('\0')
  } catch {
    return false
  }
}

/** In the shape of the REST API's errors. Next would fail on the address before any route saw it. */
function refuseAddress(): NextResponse {
  const message = 'The address has a broken percent sign or a null character. Write a percent sign as %25.'
  return NextResponse.json({ error: { code: 'invalid', message } }, { status: 400 })
}

/** Runs before every page, and before any other address that has a percent sign. Access is checked by operations, never here. */
export function proxy(request: NextRequest): NextResponse {
  const { pathname, search } = request.nextUrl
  if (/^\/(api|_next)\//.test(pathname)) return isDecodable(pathname) ? NextResponse.next() : refuseAddress()
  if (Number(request.headers.get('content-length')) > ACTION_BYTES) {
    // Next hands a text of exactly this type to the action's caller. Its own refusal would be a bare 500.
    return new NextResponse(SENT_TOO_MUCH, { status: 413, headers: { 'Content-Type': 'text/plain' } })
  }
  const nonce = btoa(crypto.randomUUID())
  const policy = contentSecurityPolicy(nonce, { development: process.env.NODE_ENV === 'development' })
  const headers = new Headers(request.headers)
  // Layouts cannot see the address, and sign-in must return to it.
  headers.set(REQUESTED_PATH_HEADER, pathname + search)
  headers.set(NONCE_HEADER, nonce)
  headers.set('Content-Security-Policy', policy)
  // Next refuses an action whose origin is not its host, and a proxy may have changed the host or dropped its port.
  const origin = headers.get('origin')
  if (origin && origin === process.env.GROUNDPLAN_URL) headers.set('X-Forwarded-Host', new URL(origin).host)

  const response = isDecodable(pathname)
    ? NextResponse.next({ request: { headers } })
    : NextResponse.rewrite(new URL('/not-found', request.url), { request: { headers } })
  response.headers.set('Content-Security-Policy', policy)
  if (process.env.GROUNDPLAN_URL?.startsWith('https:')) {
    response.headers.set('Strict-Transport-Security', `max-age=${HALF_A_YEAR}`)
  }
  return response
}

export const config = { matcher: ['/((?!api/|_next/).*)', '/(.*%.*)'] }
