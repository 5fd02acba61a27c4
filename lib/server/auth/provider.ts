import * as client from 'openid-client'
import { serviceFetch } from '@/lib/server/core/outbound/routed-fetch'
import type { SignOnSettings } from './settings'

const PATIENCE_SECONDS = 10

/** What ties the provider's answer to the browser that asked for it. */
export interface Challenge {
  state: string
  nonce: string
  verifier: string
}

export interface Identity {
  subject: string
  name: string | null
  email: string | null
  /** Microsoft Entra never says so, and Okta may say no of an address that an admin typed. */
  isVerified: boolean
  refreshToken: string | undefined
}

export function redirectUri(publicUrl: string): string {
  return `${publicUrl}/api/auth/sign-on/callback`
}

export async function discover({ issuer, clientId, clientSecret }: SignOnSettings): Promise<client.Configuration> {
  const authenticate: client.ClientAuth = (server, ...rest) => {
    // Basic is the standard's default, but providers disagree on how its characters are escaped.
    const takesPost = server.token_endpoint_auth_methods_supported?.includes('client_secret_post')
    const method = takesPost ? client.ClientSecretPost : client.ClientSecretBasic
    method(clientSecret)(server, ...rest)
  }
  return client.discovery(new URL(issuer), clientId, undefined, authenticate, {
    timeout: PATIENCE_SECONDS,
    [client.customFetch]: (url, init) => serviceFetch(url, init as RequestInit),
    // eslint-disable-next-line @typescript-eslint/no-deprecated -- The settings allow http on loopback alone.
    execute: new URL(issuer).protocol === 'http:' ? [client.allowInsecureRequests] : [],
  })
}

export async function authorizationRequest(
  settings: SignOnSettings,
  publicUrl: string,
): Promise<{ url: string; challenge: Challenge }> {
  const [state, nonce, verifier] = [client.randomState(), client.randomNonce(), client.randomPKCECodeVerifier()]
  const provider = await discover(settings)
  // It asks for a refresh token. A provider that does not list the scope may refuse the whole request.
  const offline = provider.serverMetadata().scopes_supported?.includes('offline_access')
  const url = client.buildAuthorizationUrl(provider, {
    redirect_uri: redirectUri(publicUrl),
    scope: `openid email profile${offline ? ' offline_access' : ''}`,
    state,
    nonce,
    code_challenge: await client.calculatePKCECodeChallenge(verifier),
    code_challenge_method: 'S256',
  })
  return { url: url.href, challenge: { state, nonce, verifier } }
}

/** Trades the code in the callback's query for who signed in. Throws if anything about the answer is wrong. */
export async function identityFrom(
  settings: SignOnSettings,
  publicUrl: string,
  query: string,
  { state, nonce, verifier }: Challenge,
): Promise<Identity> {
  const provider = await discover(settings)
  const callback = new URL(redirectUri(publicUrl))
  callback.search = query
  const tokens = await client.authorizationCodeGrant(provider, callback, {
    expectedState: state,
    expectedNonce: nonce,
    pkceCodeVerifier: verifier,
  })
  const token = tokens.claims()
  if (!token) throw new Error('The provider sent no ID token.')
  // Many providers keep the address out of the ID token. It and its flag must come from the same place.
  const isComplete = token.email !== undefined && token.email_verified !== undefined
  const told =
    isComplete || !provider.serverMetadata().userinfo_endpoint
      ? token
      : await client.fetchUserInfo(provider, tokens.access_token, token.sub)
  const [name, email] = [told.name ?? token.name, told.email ?? token.email]
  return {
    subject: token.sub,
    name: typeof name === 'string' ? name : null,
    email: typeof email === 'string' ? email : null,
    // Some send the flag as text.
    isVerified: told.email !== undefined && (told.email_verified === true || told.email_verified === 'true'),
    refreshToken: tokens.refresh_token,
  }
}

/** The errors that are about the person. Others, such as an expired client secret, say nothing of them. */
const REFUSALS = ['invalid_grant', 'access_denied', 'interaction_required', 'login_required', 'consent_required']

/** Asks whether someone is still let in, by using their refresh token. Throws if the provider does not say. */
export async function askProvider(
  settings: SignOnSettings,
  refreshToken: string,
): Promise<Pick<Identity, 'refreshToken'> | 'refused'> {
  try {
    return { refreshToken: (await client.refreshTokenGrant(await discover(settings), refreshToken)).refresh_token }
  } catch (error) {
    if (error instanceof client.ResponseBodyError && REFUSALS.includes(error.error)) return 'refused'
    throw error
  }
}

/** The words of a failure with those of its cause, and none of the tokens that the error may carry. */
export function reasonOf(error: unknown): string {
  if (!(error instanceof Error)) return ''
  const code = 'error' in error && typeof error.error === 'string' ? error.error : ''
  return [error.message, code, reasonOf(error.cause)].filter(Boolean).join(': ')
}
