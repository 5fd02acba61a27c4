import path from 'node:path'
import { runOnce, Logger } from 'graphile-worker'
import { vi } from 'vitest'
import type { Database } from '@/lib/server/core/database/client'
import { taskList } from '@/lib/worker/jobs/task-list'

export const RECORDINGS = path.join(import.meta.dirname, 'recordings')

export const filesOf = (version: string) => ({
  backup: path.join(RECORDINGS, version, 'database.backup'),
  bundle: path.join(RECORDINGS, version, 'repository.bundle'),
  expected: path.join(RECORDINGS, version, 'expected.json.gz'),
})

/** Does what is queued and due, as a worker would. */
export async function workOff(db: Database, databaseUrl: string) {
  vi.stubGlobal('groundplanDatabase', db)
  await runOnce({ connectionString: databaseUrl, noHandleSignals: true, logger: new Logger(() => () => {}) }, taskList)
}
