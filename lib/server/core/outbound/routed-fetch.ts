import { isIP, type LookupFunction } from 'node:net'
import { rootCertificates } from 'node:tls'
import { Agent, fetch as fetchWith, ProxyAgent, type Dispatcher } from 'undici'
import { refuse } from '@/lib/engine/refusal'
import { proxyFor, type Addresses, type Route } from '@/lib/repo/remote/route'

/** Callers set their own time limits, and a connection serves one request, whose address was checked for it. */
const SINGLE_USE = { pipelining: 0, headersTimeout: 0, bodyTimeout: 0 }

/** Answers with the addresses that were checked, so that a second look-up cannot lead elsewhere. */
function pinnedTo(addresses: Addresses): LookupFunction {
  return (_host, { all }, answer) => {
    const found = addresses.map((address) => ({ address, family: isIP(address) }))
    answer(null, all ? found : addresses[0], isIP(addresses[0]))
  }
}

/** An IPv6 address comes without its brackets. */
export function hostOf(url: URL): string {
  return url.hostname.replace(/^\[|\]$/g, '')
}

/** A request that goes only by this route, and follows no redirect. `authority` is one more certificate to trust. */
export function routedFetch(
  route: Route,
  url: URL | string,
  init?: RequestInit,
  authority?: string,
): Promise<Response> {
  const tls = authority === undefined ? {} : { ca: [...rootCertificates, authority] }
  const dispatcher: Dispatcher =
    'proxy' in route
      ? new ProxyAgent({ ...SINGLE_USE, uri: route.proxy, requestTls: tls, proxyTls: tls })
      : new Agent({ ...SINGLE_USE, connect: { ...tls, lookup: pinnedTo(route.addresses) } })
  // undici declares the same interfaces as the DOM, under types of its own.
  return fetchWith(url, { ...(init as object), redirect: 'manual', dispatcher }) as unknown as Promise<Response>
}

/** For a service that the operator chose, whose address needs no check. https goes through the proxy, if one is set. */
export async function serviceFetch(url: URL | string, init?: RequestInit): Promise<Response> {
  const target = new URL(url)
  const proxy = target.protocol === 'https:' ? proxyFor(hostOf(target)) : null
  return proxy === null ? fetch(url, init) : routedFetch({ proxy }, url, init)
}

export async function boundedText(response: Response, mostMegabytes: number): Promise<string> {
  const chunks: Uint8Array[] = []
  let size = 0
  for await (const chunk of (response.body ?? []) as AsyncIterable<Uint8Array>) {
    size += chunk.length
    if (size > mostMegabytes * 1_000_000) refuse('too_large', `The provider’s answer was over ${mostMegabytes} MB.`)
    chunks.push(chunk)
  }
  return Buffer.concat(chunks).toString()
}
