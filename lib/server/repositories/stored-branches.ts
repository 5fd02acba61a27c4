import { listBranches, type Branches } from '@/lib/repo/remote/list-branches'
import type { Remote } from '@/lib/repo/remote/remote'
import type { Repository } from '@/lib/server/core/database/generated/client'
import { asRefusal } from './as-refusal'
import { storedRemote } from './stored-remote'

/** Asks the host of a connected repository for its branches as they are now. */
export async function storedBranches(repository: Repository, overrides: Partial<Remote> = {}): Promise<Branches> {
  try {
    return await listBranches({ ...storedRemote(repository), ...overrides })
  } catch (error) {
    asRefusal(error)
  }
}
