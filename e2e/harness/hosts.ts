import type { TestFixture, WorkerFixture } from '@playwright/test'
import { startHttpsHost, type HttpsHost } from '@/lib/repo/remote/testing/https-host'
import { startGitea, type GiteaServer } from '@/lib/server/hosts/testing/gitea-server'
import type { Variables } from './product'

export const httpsFixture: [WorkerFixture<HttpsHost, object>, { scope: 'worker' }] = [
  async ({}, provide) => {
    const host = await startHttpsHost()
    await provide(host)
    await host.stop()
  },
  { scope: 'worker' },
]

export const giteaFixture: TestFixture<GiteaServer, { https: HttpsHost }> = async ({ https }, provide) => {
  const server = await startGitea(https.tls)
  await provide(server)
  await server.stop()
}

/** Tests run their own servers on loopback, and a busy machine must not time a gate out. */
export function variablesTrusting({ caFile }: HttpsHost): Variables {
  return { GROUNDPLAN_INTERNAL_HOSTS: '127.0.0.1', GROUNDPLAN_GIT_CA_FILE: caFile, GROUNDPLAN_TIME_LIMIT_FACTOR: '5' }
}
