import { randomUUID } from 'node:crypto'
import type { Database } from '@/lib/server/core/database/client'
import type { Repository } from '@/lib/server/core/database/generated/client'
import type { HostClient } from '@/lib/server/hosts/clients/host-client'
import { HostError } from '@/lib/server/hosts/clients/host-error'
import { TIME_LIMIT_MS } from '@/lib/server/hosts/clients/host-fetch'
import { openClient } from '@/lib/server/hosts/clients/open-client'
import { tokenOf, type StoredHost } from '@/lib/server/hosts/stored-host'
import { announce } from '@/lib/server/live/announce'

/** Longer than a request can take, so that nobody takes over while a post is on its way. */
const LEASE_MS = 2 * TIME_LIMIT_MS

/** The settings changed or another exchange took over, and that one does the rest. */
export class Superseded extends Error {}

type Place = Repository & { workspace: { slug: string } }

/** One turn of reading from a code host and posting to it. A repository has one at a time, over all workers. */
export class Exchange {
  private readonly problems: HostError[] = []
  private readonly isPaused: boolean

  private constructor(
    readonly db: Database,
    readonly host: StoredHost,
    readonly repository: Place,
    readonly signal: AbortSignal,
  ) {
    this.isPaused = host.pausedUntil !== null && host.pausedUntil > new Date()
  }

  /** Null while another is under way. */
  static async begin(db: Database, repository: Place, signal: AbortSignal): Promise<Exchange | null> {
    const [host] = await db.codeHost.updateManyAndReturn({
      where: { repositoryId: repository.id, OR: [{ leaseUntil: null }, { leaseUntil: { lt: new Date() } }] },
      data: { leaseId: randomUUID(), leaseUntil: new Date(Date.now() + LEASE_MS) },
    })
    return host ? new Exchange(db, host as StoredHost, repository, signal) : null
  }

  /** Keeps the turn, or throws `Superseded`. It comes before every request and every write. */
  readonly renew = async (): Promise<void> => {
    this.signal.throwIfAborted()
    const { repositoryId, leaseId, posting, sealedToken } = this.host
    const { count } = await this.db.codeHost.updateMany({
      where: { repositoryId, leaseId, posting, sealedToken },
      data: { leaseUntil: new Date(Date.now() + LEASE_MS) },
    })
    if (count === 0) throw new Superseded()
  }

  /** Says whether the step went through. One that the host refuses leaves the others to be tried. */
  async attempt(what: string, step: (client: HostClient) => Promise<void>): Promise<boolean> {
    if (this.isPaused || this.problems.some(({ stopsEverything }) => stopsEverything)) return false
    try {
      await step(openClient(this.host, tokenOf(this.host), this.renew))
      return true
    } catch (error) {
      if (!(error instanceof HostError)) throw error
      this.problems.push(
        error.stopsEverything ? error : new HostError(error.problem, `${what} failed. ${error.message}`),
      )
      return false
    }
  }

  /** Only an exchange that tried everything can tell that a problem is over. */
  async end(triedEverything: boolean): Promise<void> {
    const { repositoryId, leaseId, sealedToken, problem: before } = this.host
    const gravest = this.problems.find(({ stopsEverything }) => stopsEverything) ?? this.problems[0]
    const problem = gravest?.message ?? (triedEverything && !this.isPaused ? null : before)
    const where = { repositoryId, leaseId }
    if (!this.isPaused) {
      const data = { problem, pausedUntil: gravest?.notBefore ?? null }
      await this.db.codeHost.updateMany({ where: { ...where, sealedToken }, data })
    }
    await this.db.codeHost.updateMany({ where, data: { leaseId: null, leaseUntil: null } })
    if (problem !== before) await announce(this.db, { topic: 'repositories', workspaceId: this.repository.workspaceId })
  }
}
