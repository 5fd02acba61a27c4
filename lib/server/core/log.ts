import { pino } from 'pino'
import { currentRequestId } from '@/lib/server/monitoring/request-id'

const SECRET_FIELDS = ['password', 'credential', 'token', 'secret', 'privateKey', 'connectionString']

/** One JSON object a line, on standard output. Pass an error as `{ err }`. */
export const log = pino({
  level: process.env.GROUNDPLAN_LOG_LEVEL || 'info',
  timestamp: pino.stdTimeFunctions.isoTime,
  formatters: { level: (level) => ({ level }) },
  mixin: () => ({ requestId: currentRequestId.getStore() }),
  redact: SECRET_FIELDS.flatMap((field) => [field, `*.${field}`]),
})
