import type { Database } from './client'

const KEPT_DAYS = 30
/** Keeps each statement short. The next call goes on where this one stopped. */
const limit = 5_000

/** Deletes what has expired, and the records that serve only retries and fault-finding once they are old. */
export async function prune(db: Database): Promise<void> {
  const now = new Date()
  const longAgo = new Date(now.getTime() - KEPT_DAYS * 86_400_000)
  const expired = { where: { expiresAt: { lt: now } }, limit }
  const old = { where: { createdAt: { lt: longAgo } }, limit }
  await db.session.deleteMany(expired)
  await db.resetLink.deleteMany(expired)
  await db.idempotencyKey.deleteMany(old)
  await db.commandReceipt.deleteMany(old)
  await db.webhookDelivery.deleteMany(old)
  // The queue keeps a job that has used up its attempts for ever.
  await db.$executeRaw`
    SELECT FROM graphile_worker.complete_jobs(ARRAY(
      SELECT id FROM graphile_worker.jobs WHERE attempts >= max_attempts AND locked_at IS NULL AND run_at < ${longAgo}))`
}
