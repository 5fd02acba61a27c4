import type { Person } from '@/lib/engine/plan/person'
import { SCOPES, type TokenScope } from '@/lib/engine/tokens/scopes'
import type { Database } from '@/lib/server/core/database/client'
import { createToken } from '@/lib/server/tokens/tokens'

/** A token named Agent. `caller` is who it acts as. */
export async function makeToken(db: Database, owner: Person, workspace: string, scopes: TokenScope[] = [...SCOPES]) {
  const { id, secret } = await createToken.perform({ db, caller: owner }, { workspace, name: 'Agent', scopes })
  return { id, secret, caller: { id: owner.id, name: `Agent (${owner.name}’s token)`, tokenId: id } }
}
