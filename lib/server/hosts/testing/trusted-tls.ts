import { afterAll, vi } from 'vitest'
import { startHttpsHost } from '@/lib/repo/remote/testing/https-host'

/** A certificate for loopback that the product trusts. Call it before anything reads the settings. */
export async function trustedTls() {
  const { tls, caFile, stop } = await startHttpsHost()
  afterAll(stop)
  vi.stubEnv('GROUNDPLAN_GIT_CA_FILE', caFile)
  vi.stubEnv('GROUNDPLAN_INTERNAL_HOSTS', '127.0.0.1')
  return tls
}
