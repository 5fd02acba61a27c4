import { Refused, type Refusal, type RefusalCode } from '@/lib/engine/refusal'
import type { Database } from '@/lib/server/core/database/client'
import { log } from './log'

export const HTTP_STATUS: Record<RefusalCode, number> = {
  invalid: 400,
  unauthenticated: 401,
  forbidden: 403,
  not_found: 404,
  conflict: 409,
  stale: 409,
  too_large: 413,
  rate_limited: 429,
  internal: 500,
  unavailable: 503,
}

/** PostgreSQL's code for it, and its words. Prisma passes on one or both, depending on the kind of query. */
const DATABASE_FULL = /`53100`|could not (?:extend|write to) file .*No space left on device/

/** What to tell the caller of an operation that threw. Anything but a refusal goes to the log, and no further. */
export async function refusalFor(error: unknown, db: Database, operation: string): Promise<Refusal> {
  if (error instanceof Refused) return error.refusal
  log.error({ err: error, operation }, 'An operation failed')
  if (error instanceof Error && DATABASE_FULL.test(error.message)) {
    return {
      code: 'unavailable',
      message: 'The database’s disk is full. Ask whoever runs Groundplan to free some space, then try again.',
    }
  }
  try {
    await db.$queryRaw`SELECT 1`
    return { code: 'internal', message: 'Something went wrong on the server. Try again; its log has the details.' }
  } catch {
    return {
      code: 'unavailable',
      message: 'Groundplan cannot reach its database. Try again in a moment, or tell whoever runs it.',
    }
  }
}
