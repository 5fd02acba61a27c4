import { once } from 'node:events'
import http from 'node:http'
import type { AddressInfo } from 'node:net'
import { stringifySetCookie } from 'cookie'
import { newToken } from '@/lib/server/accounts/link-token'
import { signIn } from '@/lib/server/auth/sign-in'
import { environment } from '@/lib/server/core/environment'
import { isSameSecret } from '@/lib/server/core/same-secret'
import type { Team } from './team'

/**
 * A link that signs its holder in with the demo's password, and leads on to a page. Cookies ignore ports, so it is
 * served from here, and the product itself has no way in that skips its sign-in.
 */
export async function serveSignInLink({ db, password }: Team, email: string, page: string): Promise<string> {
  const { hostname } = new URL(environment().publicUrl)
  const secretPath = `/${newToken()}`
  const server = http.createServer((request, response) => {
    const refuse = (status: number, text: string): unknown =>
      response.writeHead(status, { 'Content-Type': 'text/plain; charset=utf-8' }).end(text)
    if (!isSameSecret(request.url ?? '', secretPath)) {
      refuse(404, 'Open the whole link that the demo printed.')
      return
    }
    signIn.perform({ db, caller: null }, { email, password, cookieHeader: request.headers.cookie ?? '' }).then(
      (cookie) =>
        response
          .writeHead(303, { Location: page, 'Set-Cookie': stringifySetCookie(cookie), 'Cache-Control': 'no-store' })
          .end(),
      () => refuse(403, `This account’s password has been changed. Sign in at ${page}, or start the demo again.`),
    )
  })
  await once(server.listen(0, hostname), 'listening')
  return `http://${hostname}:${(server.address() as AddressInfo).port}${secretPath}`
}
