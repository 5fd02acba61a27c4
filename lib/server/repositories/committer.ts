import { signingKey } from '@/lib/repo/publish/signing-key'
import type { Committer } from '@/lib/repo/publish/write-commit'
import type { Repository } from '@/lib/server/core/database/generated/client'
import { derivedKey } from '@/lib/server/core/seal'

/** Nobody's own address goes into a repository, which may be public, until an admin chooses it. */
export function committerOf(repository: Pick<Repository, 'id' | 'committerName' | 'committerEmail'>): Committer {
  return {
    name: repository.committerName,
    email: repository.committerEmail ?? 'groundplan@localhost',
    key: signingKey(derivedKey(`commit-signing:${repository.id}`)),
  }
}
