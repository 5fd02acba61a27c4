import { z } from 'zod'
import { LIMITS, requiredText } from '@/lib/engine/limits'
import { refuse } from '@/lib/engine/refusal'
import { nameFromLocation } from '@/lib/repo/remote/parse-location'
import { lockWorkspace } from '@/lib/server/accounts/lock-workspace'
import { recordAudit } from '@/lib/server/audit/record-audit'
import { workspaceOperation } from '@/lib/server/operations/operation'
import { bySlug } from '@/lib/server/operations/workspace-of'
import { checkAccess, checkBranch } from '@/lib/server/repositories/access'
import { accessFields, branchSchema } from '@/lib/server/repositories/inputs'
import { restartSync } from '@/lib/server/repositories/request-sync'

export const connectRepository = workspaceOperation({
  name: 'connectRepository',
  role: 'admin',
  input: z.object({
    workspace: z.string(),
    ...accessFields,
    name: requiredText('A repository’s name', LIMITS.titleCharacters).trim().optional(),
    /** By default, the repository's own default branch. */
    branch: branchSchema.optional(),
    /** The ssh host key that the person was shown. */
    hostKey: z
      .string()
      .regex(/^[\w@.-]{1,64} [\w+/=]{1,4096}$/, 'That is not a host key.')
      .optional(),
    allowEmpty: z.boolean().default(false),
  }),
  workspaceOf: bySlug,
  async run(call, input) {
    const { workspaceId, caller, transaction } = call
    const access = await checkAccess(call, input, { hostKey: input.hostKey })
    const { location } = access.stored
    const branch = access.branches.length === 0 ? access.defaultBranch : (input.branch ?? access.defaultBranch)
    if (access.branches.length > 0) checkBranch(branch, access)
    else if (!input.allowEmpty) {
      refuse(
        'conflict',
        'This repository has no commits yet. Push a first commit, or connect it empty and plan from nothing.',
      )
    }
    const name = input.name ?? nameFromLocation(location)

    return transaction(async (tx) => {
      await lockWorkspace(tx, workspaceId)
      const twin = await tx.repository.findFirst({ where: { workspaceId, location, branch } })
      if (twin)
        refuse('conflict', `This branch is already connected, as ${twin.name}. Use that, or choose another branch.`, {
          field: 'branch',
        })
      const { id } = await tx.repository.create({
        data: { workspaceId, name, branch, hostKey: access.hostKey, ...access.stored },
      })
      await recordAudit(tx, {
        workspaceId,
        actor: caller,
        type: 'repository.connected',
        summary: `connected the repository ${name}`,
        details: { repositoryId: id, location, branch },
      })
      await restartSync(tx, id)
      return { id }
    })
  },
})
