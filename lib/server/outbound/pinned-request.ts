import http, { type IncomingMessage, type RequestOptions } from 'node:http'
import https from 'node:https'
import { isIP, type LookupFunction } from 'node:net'

/** Answers with the addresses that were checked, so that a second look-up cannot lead elsewhere. */
function pinnedTo(addresses: [string, ...string[]]): LookupFunction {
  return (_host, { all }, answer) => {
    const found = addresses.map((address) => ({ address, family: isIP(address) }))
    answer(null, all ? found : addresses[0], isIP(addresses[0]))
  }
}

/** A request that reaches only the addresses that `receiverAddresses` allowed, and follows no redirect. */
export function pinnedRequest(
  url: URL,
  addresses: [string, ...string[]],
  { body, ...options }: Pick<RequestOptions, 'method' | 'headers' | 'signal'> & { body: string },
): Promise<IncomingMessage> {
  const lookup = pinnedTo(addresses)
  return new Promise((resolve, reject) => {
    const sent = (url.protocol === 'https:' ? https : http).request(url, { ...options, agent: false, lookup }, resolve)
    sent.on('error', reject).on('close', () => reject(new Error('Closed without an answer')))
    sent.end(body)
  })
}
