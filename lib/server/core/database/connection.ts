import { existsSync, readFileSync } from 'node:fs'
import { Socket } from 'node:net'
import { rootCertificates } from 'node:tls'
import type pg from 'pg'
import { parseIntoClientConfig } from 'pg-connection-string'

/** A pool's clients have a connection too, which its types do not say. */
type Connected = pg.ClientBase & Pick<pg.Client, 'connection'>

/** A connection that has been quiet this long is asked for a sign of life, and has as long again to give it. */
const QUIET_MS = 20_000

/**
 * What the code assumes, whatever the server or the role would choose. Prisma reads and writes every time as if the
 * session were in UTC, and looks for its tables in `public`. Compiling a query takes longer than running any of ours.
 * They are statements, as poolers refuse start-up options.
 */
const SESSION = `
  SET TimeZone = UTC; SET DateStyle = ISO; SET search_path = public; SET jit = off;
  SET default_transaction_isolation = 'read committed';
  SET tcp_keepalives_idle = 60; SET tcp_keepalives_interval = 10`

/** Twice as long as a transaction may take. An instance that froze or vanished in one must not keep its plan locked. */
const LET_GO_OF_LOCKS = "SET idle_in_transaction_session_timeout = '30s'"

/** Where Debian, Red Hat, and Alpine and macOS keep the authorities that the machine trusts. */
const SYSTEM_BUNDLES = ['/etc/ssl/certs/ca-certificates.crt', '/etc/pki/tls/certs/ca-bundle.crt', '/etc/ssl/cert.pem']

/** To libpq, `sslrootcert=system` means the machine's authorities and a full check. pg takes it for a file's name. */
function serverAt(connectionString: string): pg.ClientConfig {
  const [server, query = ''] = connectionString.split(/\?(.*)/)
  const options = new URLSearchParams(query)
  if (options.get('sslrootcert') !== 'system') return { connectionString }
  options.delete('sslrootcert')
  options.set('sslmode', 'verify-full')
  const { ssl, ...config } = parseIntoClientConfig(`${server}?${options.toString()}`)
  const { SSL_CERT_FILE = '', NODE_EXTRA_CA_CERTS = '' } = process.env
  const bundles = [...SYSTEM_BUNDLES, SSL_CERT_FILE, NODE_EXTRA_CA_CERTS].filter((file) => existsSync(file))
  const ca = [...rootCertificates, ...bundles.map((file) => readFileSync(file, 'utf8'))]
  return { ...config, ssl: { ...(ssl as object), ca } }
}

export function clientConfig(connectionString: string): pg.ClientConfig {
  return {
    ...serverAt(connectionString),
    connectionTimeoutMillis: 10_000,
    keepAlive: true,
    keepAliveInitialDelayMillis: 60_000,
  }
}

export async function prepareSession(client: pg.ClientBase): Promise<void> {
  await client.query(SESSION)
}

/**
 * After a failover, or a firewall's time-out, a connection can stay open with nobody at its other end, and pg would wait
 * for as long as TCP does. This ends it, and with it any statement that takes more than twice `quietMs`.
 */
export function endWhenSilent(client: Connected, quietMs = QUIET_MS): void {
  const socket = client.connection.stream
  if (!(socket instanceof Socket)) throw new TypeError('A database connection has no socket.')
  let deadline: NodeJS.Timeout | undefined
  function answered(): void {
    clearTimeout(deadline)
    deadline = undefined
  }
  socket.setTimeout(quietMs).on('timeout', () => {
    if (deadline) return
    deadline = setTimeout(() => socket.destroy(new Error('The database has stopped answering.')), quietMs).unref()
    client.query('SELECT').then(answered, answered)
  })
}

/** For the running product, whose statements are all short. */
export function poolConfig(connectionString: string, { max = 10, quietMs = QUIET_MS } = {}): pg.PoolConfig {
  return {
    ...clientConfig(connectionString),
    max,
    // eslint-disable-next-line @typescript-eslint/no-misused-promises -- The pool awaits it, which its types do not say.
    async onConnect(client): Promise<void> {
      // A lost connection also fails the query in hand, which is where it is handled.
      client.on('error', () => undefined)
      endWhenSilent(client as Connected, quietMs)
      await client.query(`${SESSION}; ${LET_GO_OF_LOCKS}`)
    },
  }
}
