import { once } from 'node:events'
import net from 'node:net'

/** Listens for a moment and returns the port that it got. Rejects as `listen` does. */
export async function tryListening(host: string, port: number): Promise<number> {
  const server = net.createServer((socket) => socket.destroy()).listen(port, host)
  await once(server, 'listening')
  const address = server.address()
  await once(server.close(), 'close')
  return typeof address === 'object' && address ? address.port : port
}

export function freePort(): Promise<number> {
  return tryListening('127.0.0.1', 0)
}
