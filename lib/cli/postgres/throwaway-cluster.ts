import { mkdtempSync, rmSync } from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { startCluster, type Cluster } from './cluster'

/** A cluster for tests and schema work, deleted when it stops. */
export async function startThrowawayCluster(): Promise<Cluster> {
  const folder = mkdtempSync(path.join(os.tmpdir(), 'groundplan-postgres-'))
  const { url, stop } = await startCluster({ folder, durable: false, say: console.error })
  return {
    url,
    stop: async () => {
      await stop()
      rmSync(folder, { recursive: true, force: true })
    },
  }
}
