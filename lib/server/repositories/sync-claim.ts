import { randomUUID } from 'node:crypto'
import type { Database, Transaction } from '@/lib/server/core/database/client'
import type { Repository } from '@/lib/server/core/database/generated/client'
import { announce } from '@/lib/server/live/announce'
import { log } from '@/lib/server/core/log'
import { lockRepository } from './stored-remote'
import type { SyncProgress } from './repository-view'
import { RELEASED, restartSync, UNDER_WAY } from './request-sync'

const REPORT_MS = 500

/** One fetch's hold on a repository's row. Cancelling, a newer fetch or a removal takes it away, from any process. */
export class SyncClaim {
  private readonly lost = new AbortController()
  private readonly timer = setInterval(() => {
    this.reporting ??= this.writeProgress()
  }, REPORT_MS)
  private reporting: Promise<void> | null = null
  private unwritten: SyncProgress | null = null
  /** Aborts once the hold is lost. */
  readonly signal = this.lost.signal

  private constructor(
    private readonly db: Database,
    readonly repository: Repository,
  ) {}

  /** Null when no fetch is wanted any more. One that a killed worker left running is taken over. */
  static async take(db: Database, id: string): Promise<SyncClaim | null> {
    const [repository] = await db.repository.updateManyAndReturn({
      where: { id, status: { in: UNDER_WAY } },
      data: { ...RELEASED, syncId: randomUUID(), status: 'fetching', attemptedAt: new Date() },
    })
    if (!repository) return null
    await announce(db, { topic: 'repositories', workspaceId: repository.workspaceId })
    return new SyncClaim(db, repository)
  }

  readonly report = (progress: SyncProgress): void => {
    this.unwritten = progress
  }

  /** Writes the outcome, unless the hold has been lost. */
  async finish(write: (tx: Transaction) => Promise<void>): Promise<void> {
    await this.stopReporting()
    const { id, syncId, workspaceId } = this.repository
    await this.db.$transaction(async (tx) => {
      const current = await lockRepository(tx, id)
      if (current?.syncId !== syncId) return
      await tx.repository.update({ where: { id }, data: { ...RELEASED, attemptedAt: new Date() } })
      await write(tx)
      if (current.syncAgain) await restartSync(tx, id)
      await announce(tx, { topic: 'repositories', workspaceId })
    })
  }

  async stopReporting(): Promise<void> {
    clearInterval(this.timer)
    await this.reporting
  }

  private async writeProgress(): Promise<void> {
    const { id, syncId, workspaceId } = this.repository
    const progress = this.unwritten
    this.unwritten = null
    const status = progress?.step === 'files' || progress?.step === 'history' ? 'indexing' : 'fetching'
    try {
      const { count } = await this.db.repository.updateMany({
        where: { id, syncId },
        data: { attemptedAt: new Date(), ...(progress && { status, progress: { ...progress } }) },
      })
      if (count === 0) this.lost.abort()
      else if (progress) await announce(this.db, { topic: 'repositories', workspaceId })
    } catch (err) {
      log.warn({ err, repositoryId: id }, 'A fetch could not record its progress')
    }
    this.reporting = null
  }
}
