import type { Database } from '@/lib/server/database/client'
import { log } from '@/lib/server/log'
import { liveWorkerIds } from './heartbeat'

const ANSWER_WITHIN_MS = 5000

export interface Health {
  ready: boolean
  database: 'ready' | 'unreachable'
  /** Workers report through the database, so without it nothing is known of them. */
  worker: 'ready' | 'not running' | 'unknown'
}

export async function checkHealth(db: Database): Promise<Health> {
  let timer: NodeJS.Timeout | undefined
  const tooLate = new Promise<never>((_, reject) => {
    timer = setTimeout(() => reject(new Error('The database did not answer in time.')), ANSWER_WITHIN_MS)
  })
  try {
    const ready = (await Promise.race([liveWorkerIds(db), tooLate])).length > 0
    return { ready, database: 'ready', worker: ready ? 'ready' : 'not running' }
  } catch (err) {
    log.warn({ err }, 'The health check could not reach the database.')
    return { ready: false, database: 'unreachable', worker: 'unknown' }
  } finally {
    clearTimeout(timer)
  }
}
