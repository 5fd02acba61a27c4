import path from 'node:path'
import { errorCode, errorMessage, LaunchError } from '@/lib/cli/launch-error'
import { startCluster, type Cluster } from '@/lib/cli/postgres/cluster'
import { tryLock } from '@/lib/cli/process-lock'
import { ensureDatabase, withConnection } from '@/lib/server/core/database/administration'

export const EMBEDDED_DATABASE = 'groundplan'

// Unlike psql, pg checks the certificate under sslmode=require too, and tries no TLS unless it is asked to.
const UNTRUSTED =
  'Add sslrootcert=/path/to/authority.pem to DATABASE_URL, or use sslmode=no-verify to encrypt without checking the server.'

const NEXT_STEPS: Record<string, string> = {
  '28P01': 'Check the user and password in DATABASE_URL.',
  '28000':
    'Check the user in DATABASE_URL, and that the server lets it connect from this machine. If it demands TLS, add ?sslmode=verify-full.',
  '3D000': 'Create that database, or name another in DATABASE_URL.',
  DEPTH_ZERO_SELF_SIGNED_CERT: UNTRUSTED,
  SELF_SIGNED_CERT_IN_CHAIN: UNTRUSTED,
  UNABLE_TO_GET_ISSUER_CERT_LOCALLY: UNTRUSTED,
  UNABLE_TO_VERIFY_LEAF_SIGNATURE: UNTRUSTED,
  ERR_TLS_CERT_ALTNAME_INVALID: 'Name the host in DATABASE_URL as its certificate does.',
}

/** Fails in plain words, none of them the password, unless the operator's database answers. */
export async function checkDatabase(databaseUrl: string): Promise<void> {
  // A socket's URL may have a user and no host, which pg accepts and the URL standard does not.
  const parsable = URL.canParse(databaseUrl) ? databaseUrl : databaseUrl.replace('@/', '@localhost/')
  const url = URL.canParse(parsable) ? new URL(parsable) : undefined
  // An "@" after the host is the tail of a password that was cut at an unescaped character.
  if (!url || !/^postgres(ql)?:$/.test(url.protocol) || url.hash || (!url.username && url.href.includes('@'))) {
    throw new LaunchError(
      'DATABASE_URL is not a PostgreSQL URL. Write it as postgresql://user:password@host:5432/database, ' +
        'with any # / ? in the password percent-encoded, or unset it to use the embedded database.',
    )
  }
  try {
    await withConnection(databaseUrl, (client) => client.query('SELECT 1'))
  } catch (error) {
    const nextStep =
      NEXT_STEPS[errorCode(error) ?? ''] ??
      'Check that it is running and that DATABASE_URL is right, or unset DATABASE_URL to use the embedded database.'
    throw new LaunchError(
      `Groundplan cannot connect to the database at ${url.host}${url.pathname}: ${errorMessage(error)}. ${nextStep}`,
    )
  }
}

/** One launcher at a time owns a data folder's database, as the first to stop would stop it under the other. */
export function claimDataFolder(dataDir: string): () => void {
  const attempt = tryLock(path.join(dataDir, 'launcher.lock'))
  if ('release' in attempt) return attempt.release
  throw new LaunchError(
    `Groundplan is already running on ${dataDir}, as process ${attempt.heldBy}. ` +
      'Use that one, stop it, or set GROUNDPLAN_DATA_DIR to another folder.',
  )
}

export async function startEmbeddedDatabase(dataDir: string): Promise<Cluster> {
  const cluster = await startCluster({ folder: dataDir, durable: true, say: console.log })
  try {
    return { ...cluster, url: await ensureDatabase(cluster.url, EMBEDDED_DATABASE) }
  } catch (error) {
    await cluster.stop()
    throw error
  }
}
