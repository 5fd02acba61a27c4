import { once } from 'node:events'
import { createServer, type IncomingHttpHeaders } from 'node:http'
import type { AddressInfo } from 'node:net'
import { text } from 'node:stream/consumers'

export const SECRET_PATH = '/services/T000/B000/only-the-admin-knows'

/** A loopback server that answers with each of `answers` in turn, and then with 200. */
export async function startReceiver(answers: (number | 'silence' | [status: number, retryAfter: string])[] = []) {
  const received: { path: string; headers: IncomingHttpHeaders; body: string }[] = []
  const server = createServer(async (request, response) => {
    received.push({ path: request.url!, headers: request.headers, body: await text(request) })
    const answer = answers.shift() ?? 200
    if (Array.isArray(answer)) response.writeHead(answer[0], { 'retry-after': answer[1] }).end()
    else if (answer !== 'silence') response.writeHead(answer, { location: '/elsewhere' }).end('ok')
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const { port } = server.address() as AddressInfo
  const stop = () => {
    server.closeAllConnections()
    server.close()
  }
  return { url: `http://127.0.0.1:${port}${SECRET_PATH}`, port, received, stop }
}
