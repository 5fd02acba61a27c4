import { once } from 'node:events'
import { createServer } from 'node:http'
import { connect, type AddressInfo } from 'node:net'
import type { Duplex } from 'node:stream'
import { onTestFinished, vi } from 'vitest'

const SIGN_IN = 'office:pass word'

/** A company's proxy that asks for a password, set in `HTTPS_PROXY` until the test ends. Every name leads to loopback. */
export async function startProxy() {
  const [tunnels, sockets] = [[] as string[], new Set<Duplex>()]
  const server = createServer().on('connect', ({ url = '', headers }, client) => {
    sockets.add(client.on('error', () => undefined))
    if (headers['proxy-authorization'] !== `Basic ${btoa(SIGN_IN)}`) {
      return client.end('HTTP/1.1 407 Sign in\r\nProxy-Authenticate: Basic realm="office"\r\nConnection: close\r\n\r\n')
    }
    tunnels.push(url)
    const host = connect(Number(url.split(':').at(-1)), '127.0.0.1', () => {
      client.write('HTTP/1.1 200 Connected\r\n\r\n')
      client.pipe(host).pipe(client)
    })
    sockets.add(host.on('error', () => client.destroy()))
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const address = `127.0.0.1:${(server.address() as AddressInfo).port}`
  vi.stubEnv('HTTPS_PROXY', `http://${encodeURI(SIGN_IN)}@${address}`)
  onTestFinished(() => {
    vi.stubEnv('HTTPS_PROXY', undefined)
    server.close()
    for (const socket of sockets) socket.destroy()
  })
  return { address, tunnels }
}
