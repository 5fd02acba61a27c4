import { lookup } from 'node:dns/promises'
import { allowedAddresses, isInRanges } from './address-guard'
import { RemoteError } from './remote-error'

export type Addresses = [string, ...string[]]

/** How a host is reached: through the operator's proxy, or at the addresses that were checked. */
export type Route = { proxy: string } | { addresses: Addresses }

/** Names that no public resolver answers for. */
const PRIVATE_NAME = /^[^.]+\.?$|\.(?:internal|local|localhost|home\.arpa)\.?$/

/** The proxy for https to this host, with `HTTPS_PROXY` and `NO_PROXY` read as git and curl read them. */
export function proxyFor(host: string): string | null {
  const { https_proxy, HTTPS_PROXY, no_proxy, NO_PROXY } = process.env
  const proxy = https_proxy || HTTPS_PROXY
  const exceptions = (no_proxy || NO_PROXY || '').toLowerCase().split(/[\s,]+/)
  const covers = (entry: string): boolean => entry === '*' || `.${host}`.endsWith(entry.replace(/^\*?\.?/, '.'))
  if (!proxy || exceptions.filter(Boolean).some(covers) || isInRanges(host, exceptions)) return null
  const url = proxy.includes('://') ? proxy : `http://${proxy}`
  if (URL.canParse(url)) return url
  throw new RemoteError('setup', 'HTTPS_PROXY is not a valid URL. Ask whoever runs Groundplan to correct it.')
}

function internalHost(host: string): RemoteError {
  return new RemoteError(
    'location',
    `${host} is an internal address, and those are off by default. Ask whoever runs Groundplan to add it to GROUNDPLAN_INTERNAL_HOSTS.`,
  )
}

async function addressesOf(host: string): Promise<string[]> {
  return (await lookup(host, { all: true }).catch(() => [])).map(({ address }) => address)
}

/** Looks a host up once. Callers connect to these addresses, so that a second answer cannot lead elsewhere. */
export async function resolveHost(host: string, internalHosts: readonly string[]): Promise<Addresses> {
  const found = await addressesOf(host)
  if (found.length === 0) {
    const message = `No host named ${host} could be found. Check the spelling, and that this server can reach the network.`
    throw new RemoteError('location', message)
  }
  const [first, ...others] = allowedAddresses(host, found, internalHosts)
  if (first === undefined) throw internalHost(host)
  return [first, ...others]
}

/**
 * A proxy picks the address itself, so every address that is known here must be allowed. Behind a proxy, public names
 * often cannot be looked up at all.
 */
export async function httpsRoute(host: string, internalHosts: readonly string[]): Promise<Route> {
  const proxy = proxyFor(host)
  if (proxy === null) return { addresses: await resolveHost(host, internalHosts) }
  if (internalHosts.some((entry) => entry.toLowerCase() === host)) return { proxy }
  const found = await addressesOf(host)
  const isInternal =
    found.length === 0 ? PRIVATE_NAME.test(host) : allowedAddresses(host, found, internalHosts).length < found.length
  if (isInternal) throw internalHost(host)
  return { proxy }
}
