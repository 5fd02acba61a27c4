import { z } from 'zod'
import { nameFromLocation } from '@/lib/repo/remote/parse-location'
import { fingerprintOf } from '@/lib/repo/remote/ssh-keys'
import { workspaceOperation } from '@/lib/server/operations/operation'
import { bySlug } from '@/lib/server/operations/workspace-of'
import { checkAccess } from '@/lib/server/repositories/access'
import { accessFields } from '@/lib/server/repositories/inputs'

/** Tries an address and a credential, and stores nothing. */
export const probeRepository = workspaceOperation({
  name: 'probeRepository',
  role: 'admin',
  input: z.object({ workspace: z.string(), ...accessFields }),
  workspaceOf: bySlug,
  async run(call, input) {
    const { stored, branches, defaultBranch, hostKey } = await checkAccess(call, input)
    return {
      name: nameFromLocation(stored.location),
      location: stored.location,
      branches,
      defaultBranch,
      hostKey: hostKey === null ? null : { key: hostKey, fingerprint: fingerprintOf(hostKey) },
    }
  },
})
