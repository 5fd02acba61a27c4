import { openDatabase } from '@/lib/server/core/database/client'
import { startRunner } from '@/lib/worker/runner'

// A worker to be killed: it takes one `work` job, says so, and never finishes it.
const databaseUrl = process.argv[2]!
startRunner({
  db: openDatabase(databaseUrl),
  databaseUrl,
  concurrency: 1,
  taskList: { work: () => new Promise<void>(() => process.send?.('started')), quick: () => {} },
  onTick: async () => {},
})
