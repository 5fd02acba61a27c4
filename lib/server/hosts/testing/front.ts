import { once } from 'node:events'
import { request as forward, type IncomingMessage } from 'node:http'
import { createServer } from 'node:https'
import type { AddressInfo } from 'node:net'
import { buffer } from 'node:stream/consumers'

export type Front = Awaited<ReturnType<typeof startFront>>

/** `lost`: the host does the work, and its answer never arrives. */
export type Fault = 'down' | 'lost' | { status: number; headers?: Record<string, string>; body?: object }

/** https in front of a host on loopback, which can fail calls to its API. */
export async function startFront(tls: { key: string; cert: string }, port: number) {
  const calls: string[] = []
  let faultOf: (call: string) => Fault | false | undefined = () => undefined

  const server = createServer(tls, async (request, response) => {
    const { method, url = '', headers } = request
    const call = `${method} ${url}`
    const isApi = url.startsWith('/api/')
    if (isApi) calls.push(call)
    const fault = isApi && faultOf(call)
    if (fault === 'down') return request.socket.destroy()
    if (fault && fault !== 'lost') {
      response.writeHead(fault.status, { 'content-type': 'application/json', ...fault.headers })
      return response.end(JSON.stringify(fault.body ?? {}))
    }
    const onward = forward({
      host: '127.0.0.1',
      port,
      method,
      path: url,
      headers: { ...headers, 'x-forwarded-proto': 'https' },
    })
    request.pipe(onward)
    const [answer] = (await once(onward, 'response').catch(() => [])) as [IncomingMessage?]
    if (answer && !fault) return answer.pipe(response.writeHead(answer.statusCode!, answer.headers))
    if (answer) await buffer(answer)
    request.socket.destroy()
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  return {
    url: `https://127.0.0.1:${(server.address() as AddressInfo).port}`,
    calls,
    fail: (rule: typeof faultOf) => void (faultOf = rule),
    mend: () => void (faultOf = () => undefined),
    stop() {
      server.close()
      server.closeAllConnections()
    },
  }
}
