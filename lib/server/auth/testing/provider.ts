import { generateKeyPairSync } from 'node:crypto'
import { once } from 'node:events'
import http from 'node:http'
import type { AddressInfo } from 'node:net'
import Provider from 'oidc-provider'

export interface ProviderUser {
  sub: string
  name?: string
  email?: string
  email_verified?: boolean
}

/** A real OpenID provider on loopback. Whoever is sent to it signs in as `user`, or with null cancels. */
export async function startProvider() {
  const server = http.createServer().listen(0, '127.0.0.1')
  await once(server, 'listening')
  const issuer = `http://127.0.0.1:${(server.address() as AddressInfo).port}`
  const client = { client_id: 'groundplan', client_secret: 'a client secret: with + and %' }
  const key = generateKeyPairSync('rsa', { modulusLength: 2048 }).privateKey.export({ format: 'jwk' })
  const users = new Map<string, ProviderUser>()

  const host = {
    user: null as ProviderUser | null,
    disabled: new Set<string>(),
    givesRefreshTokens: true,
    /** An OAuth error to answer every request for tokens with. */
    failure: null as { status: number; error: string } | null,
    variables: {
      GROUNDPLAN_OIDC_ISSUER: issuer,
      GROUNDPLAN_OIDC_CLIENT_ID: client.client_id,
      GROUNDPLAN_OIDC_CLIENT_SECRET: client.client_secret,
    },
    /** Starts to answer, for the Groundplan at this address. */
    serve(publicUrl: string) {
      let asked = ''
      const provider = new Provider(issuer, {
        clients: [
          {
            ...client,
            grant_types: ['authorization_code', 'refresh_token'],
            redirect_uris: [`${publicUrl}/api/auth/sign-on/callback`],
          },
        ],
        jwks: { keys: [key] },
        cookies: { keys: ['a key for tests'] },
        claims: { email: ['email', 'email_verified'], profile: ['name'] },
        pkce: { required: () => true },
        features: { devInteractions: { enabled: false } },
        ttl: { AccessToken: 600, Grant: 600, IdToken: 600, Interaction: 600, RefreshToken: 600, Session: 600 },
        // Microsoft Entra and Okta give one for offline_access alone, where the standard also asks for prompt=consent.
        issueRefreshToken: () => host.givesRefreshTokens && asked.includes('offline_access'),
        rotateRefreshToken: true,
        expiresWithSession: () => false,
        findAccount: (_context: unknown, accountId: string) =>
          host.disabled.has(accountId) ? undefined : { accountId, claims: () => users.get(accountId) },
      })
      const answer = provider.callback()
      server.on('request', async (request, response) => {
        if (request.url?.startsWith('/auth?')) asked = request.url
        if (request.url === '/token' && host.failure) {
          const { status, error } = host.failure
          return response.writeHead(status, { 'Content-Type': 'application/json' }).end(JSON.stringify({ error }))
        }
        if (!request.url?.startsWith('/interaction/')) return answer(request, response)
        if (!host.user) return provider.interactionFinished(request, response, { error: 'access_denied' })
        const accountId = host.user.sub
        users.set(accountId, host.user)
        const grant = new provider.Grant({ accountId, clientId: client.client_id })
        grant.addOIDCScope('openid email profile')
        const consent = { grantId: await grant.save() }
        return provider.interactionFinished(request, response, { login: { accountId }, consent })
      })
    },
    /** Follows the provider's redirects as a new browser would, and gives the query that it is sent back with. */
    async visit(address: string) {
      const cookies = new Map<string, string>()
      let url = new URL(address)
      while (url.origin === issuer) {
        const response = await fetch(url, { redirect: 'manual', headers: { cookie: [...cookies.values()].join('; ') } })
        for (const line of response.headers.getSetCookie()) cookies.set(line.split('=')[0]!, line.split(';')[0]!)
        const location = response.headers.get('location')
        if (!location) throw new Error(await response.text())
        url = new URL(location, url)
      }
      return url.search
    },
    async stop() {
      server.close().closeAllConnections()
      await once(server, 'close')
    },
  }
  return host
}
