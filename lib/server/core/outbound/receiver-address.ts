import { refuse } from '@/lib/engine/refusal'
import { isInternalAddress } from '@/lib/repo/remote/address-guard'
import { RemoteError } from '@/lib/repo/remote/remote-error'
import { httpsRoute, resolveHost, type Route } from '@/lib/repo/remote/route'
import { hostOf } from './routed-fetch'

export function parseReceiverUrl(typed: string): URL {
  const url = URL.canParse(typed) ? new URL(typed) : null
  if (!url || !['https:', 'http:'].includes(url.protocol)) {
    refuse('invalid', 'That is not a web address. Paste the whole URL, starting with https://.')
  }
  if (url.username || url.password)
    refuse('invalid', 'Leave the name and password out of the URL. Deliveries are signed.')
  return url
}

/** Plain http never leaves the operator's own network. */
export function requireEncryption(url: URL, addresses: readonly string[]): void {
  if (url.protocol === 'http:' && !addresses.every(isInternalAddress)) {
    refuse('invalid', 'A public address needs https://, since what is sent tells of your plans and people.')
  }
}

/** The way to a URL that a member typed: a webhook's receiver or a model's server. */
export async function receiverRoute(url: URL, internalHosts: readonly string[]): Promise<Route> {
  try {
    if (url.protocol === 'https:') return await httpsRoute(hostOf(url), internalHosts)
    const addresses = await resolveHost(hostOf(url), internalHosts)
    requireEncryption(url, addresses)
    return { addresses }
  } catch (error) {
    if (error instanceof RemoteError) refuse('invalid', error.message)
    throw error
  }
}
