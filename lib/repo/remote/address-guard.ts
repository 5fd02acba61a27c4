import { BlockList, isIP } from 'node:net'

function familyOf(address: string): 'ipv4' | 'ipv6' {
  return isIP(address) === 6 ? 'ipv6' : 'ipv4'
}

/** Entries that are neither an address nor a range are host names, and are passed over. */
function rangesOf(entries: readonly string[]): BlockList {
  const ranges = new BlockList()
  for (const entry of entries) {
    const [, address = '', prefix] = /^\[?([^/\]]+)\]?(?:\/(\d{1,3}))?$/.exec(entry) ?? []
    const bits = familyOf(address) === 'ipv6' ? 128 : 32
    if (isIP(address) && Number(prefix ?? bits) <= bits) {
      ranges.addSubnet(address, Number(prefix ?? bits), familyOf(address))
    }
  }
  return ranges
}

export function isInRanges(address: string, entries: readonly string[]): boolean {
  return rangesOf(entries).check(address, familyOf(address))
}

const INTERNAL_IPV4 = rangesOf([
  '0.0.0.0/8',
  '10.0.0.0/8',
  '100.64.0.0/10',
  '127.0.0.0/8',
  '169.254.0.0/16',
  '172.16.0.0/12',
  '192.0.0.0/24',
  '192.0.2.0/24',
  '192.88.99.0/24',
  '192.168.0.0/16',
  '198.18.0.0/15',
  '198.51.100.0/24',
  '203.0.113.0/24',
  '224.0.0.0/3',
])
const GLOBAL_IPV6 = rangesOf(['2000::/3'])
/** Tunnels that can wrap an internal IPv4 address, and ranges kept for documentation. */
const SPECIAL_IPV6 = rangesOf(['2001::/23', '2001:db8::/32', '2002::/16', '3fff::/20'])

/** Anything that is not an ordinary address on the public internet. */
export function isInternalAddress(address: string): boolean {
  if (isIP(address) === 4) return INTERNAL_IPV4.check(address, 'ipv4')
  return isIP(address) !== 6 || !GLOBAL_IPV6.check(address, 'ipv6') || SPECIAL_IPV6.check(address, 'ipv6')
}

/** Those of a host's addresses that may be reached, IPv4 first. */
export function allowedAddresses(
  host: string,
  addresses: readonly string[],
  internalHosts: readonly string[],
): string[] {
  const isNamed = internalHosts.some((entry) => entry.toLowerCase() === host)
  return addresses
    .filter((address) => isNamed || !isInternalAddress(address) || isInRanges(address, internalHosts))
    .sort((one, other) => isIP(one) - isIP(other))
}
