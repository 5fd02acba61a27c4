import { mkdtempSync, rmSync } from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { startCluster, type Cluster } from './cluster'

/** A cluster for tests and schema work, deleted when it stops. */
export async function startThrowawayCluster(): Promise<Cluster> {
  const folder = mkdtempSync(path.join(os.tmpdir(), 'groundplan-postgres-'))
  const cluster = await startCluster({ folder, durable: false, say: console.error })
  const remove = (): void => rmSync(folder, { recursive: true, force: true, maxRetries: 5 })
  // A run that is cut short cannot wait, but the signal to stop is sent before `stop` first does.
  const abandon = (): void => {
    void cluster.stop()
    remove()
  }
  process.once('exit', abandon)
  return {
    ...cluster,
    stop: async () => {
      process.off('exit', abandon)
      await cluster.stop()
      remove()
    },
  }
}
