import { z } from 'zod'
import { generateKeyPair } from '@/lib/repo/remote/ssh-keys'
import { workspaceOperation } from '@/lib/server/operations/operation'
import { bySlug } from '@/lib/server/operations/workspace-of'
import { sealDeployKey } from '@/lib/server/repositories/access'
import { asRefusal } from '@/lib/server/repositories/as-refusal'

/** The private half leaves only encrypted, to come back with the connection that it is for. */
export const generateDeployKey = workspaceOperation({
  name: 'generateDeployKey',
  role: 'admin',
  input: z.object({ workspace: z.string() }),
  workspaceOf: bySlug,
  async run({ workspaceId }) {
    const pair = await generateKeyPair().catch(asRefusal)
    return { publicKey: pair.publicKey, sealed: sealDeployKey(pair, workspaceId) }
  },
})
