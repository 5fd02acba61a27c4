import { refuse } from '@/lib/engine/refusal'
import { isInternalAddress, resolveHost } from '@/lib/repo/remote/address-guard'
import { RemoteError } from '@/lib/repo/remote/remote-error'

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

/** The addresses that a delivery to this URL may connect to. */
export async function receiverAddresses(url: URL, internalHosts: readonly string[]): Promise<[string, ...string[]]> {
  const addresses = await resolveHost(url.hostname.replace(/^\[|\]$/g, ''), internalHosts).catch((error: unknown) => {
    if (error instanceof RemoteError) refuse('invalid', error.message)
    throw error
  })
  requireEncryption(url, addresses)
  return addresses
}
