import { NextResponse, type NextRequest } from 'next/server'
import { REQUESTED_PATH_HEADER } from '@/components/accounts/return-path'

/** Layouts cannot see the address, and sign-in must return to it. Access is checked by operations, never here. */
export function proxy(request: NextRequest): NextResponse {
  const headers = new Headers(request.headers)
  headers.set(REQUESTED_PATH_HEADER, request.nextUrl.pathname + request.nextUrl.search)
  return NextResponse.next({ request: { headers } })
}

export const config = { matcher: ['/w/:path*', '/new-workspace'] }
