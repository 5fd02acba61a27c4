import { database } from '@/lib/server/core/database/client'
import { environment } from '@/lib/server/core/environment'
import { log } from '@/lib/server/core/log'
import { onTick } from './jobs/on-tick'
import { taskList } from './jobs/task-list'
import { startRunner } from './runner'

process.setSourceMapsEnabled(true)

const { databaseUrl, concurrentJobs } = environment()
const runner = startRunner({ db: database(), databaseUrl, concurrency: concurrentJobs, taskList, onTick })
const askedToStop = new Promise((resolve) => process.on('SIGTERM', resolve).on('SIGINT', resolve))

try {
  await Promise.race([askedToStop, runner.ended])
  await runner.stop()
} catch (err) {
  log.error({ err }, 'The worker did not stop cleanly. Its jobs will be taken up again within a minute.')
  process.exitCode = 1
}
process.exit()
