import { once } from 'node:events'
import net, { type AddressInfo } from 'node:net'

export interface Relay {
  port: number
  /** Breaks every open connection, as a network or a failover does. */
  cut: () => void
  stop: () => void
}

/** A fixed address on loopback for a server whose own port changes with each start. */
export async function startRelay(targetPort: () => number): Promise<Relay> {
  const sockets = new Set<net.Socket>()
  function join(from: net.Socket, to: net.Socket): void {
    sockets.add(from)
    from.on('error', () => undefined).pipe(to)
    from.on('close', () => {
      sockets.delete(from)
      to.destroy()
    })
  }
  const server = net.createServer({ noDelay: true }, (client) => {
    const upstream = net.connect({ host: '127.0.0.1', port: targetPort(), noDelay: true })
    join(client, upstream)
    join(upstream, client)
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const cut = (): void => sockets.forEach((socket) => socket.destroy())
  return {
    port: (server.address() as AddressInfo).port,
    cut,
    stop() {
      server.close()
      cut()
    },
  }
}
