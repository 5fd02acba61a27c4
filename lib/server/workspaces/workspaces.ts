import { z } from 'zod'
import { refuse } from '@/lib/engine/refusal'
import { workspaceNameField } from '@/lib/server/accounts/fields'
import { recordChange } from '@/lib/server/accounts/record-change'
import { bySlug, openOperation, signedIn, workspaceOperation } from '@/lib/server/core/operation'
import { addWorkspace } from './add-workspace'
import { withWorkspaceLocked } from './lock-workspace'
import { workspacesOf } from './workspaces-of'

export const getWorkspace = workspaceOperation({
  name: 'getWorkspace',
  role: 'viewer',
  input: z.object({ workspace: z.string() }),
  workspaceOf: bySlug,
  async run({ db, caller, workspaceId, role }) {
    const [workspace, joined] = await Promise.all([
      db.workspace.findUniqueOrThrow({
        where: { id: workspaceId },
        select: { id: true, slug: true, name: true, allowSelfApproval: true },
      }),
      workspacesOf(db, caller),
    ])
    return { ...workspace, role, me: caller, otherWorkspaces: joined.filter(({ slug }) => slug !== workspace.slug) }
  },
})

export const createWorkspace = openOperation({
  name: 'createWorkspace',
  input: z.object({ name: workspaceNameField }),
  run({ db, caller }, { name }) {
    const me = signedIn(caller)
    return db.$transaction(async (tx) => {
      if (!(await tx.membership.findFirst({ where: { userId: me.id, role: 'owner' } }))) {
        refuse('forbidden', 'Only an owner can create a workspace. Ask one to create it and invite you.')
      }
      return addWorkspace(tx, me, name)
    })
  },
})

/** The slug stays, so that links to the workspace keep working. */
export const renameWorkspace = workspaceOperation({
  name: 'renameWorkspace',
  role: 'admin',
  input: z.object({ workspace: z.string(), name: workspaceNameField }),
  workspaceOf: bySlug,
  run: (call, { name }) =>
    withWorkspaceLocked(call, 'admin', async (tx) => {
      const where = { id: call.workspaceId }
      const before = await tx.workspace.findUniqueOrThrow({ where })
      if (before.name === name) return
      await tx.workspace.update({ where, data: { name } })
      await recordChange(tx, {
        workspaceId: call.workspaceId,
        actor: call.caller,
        type: 'workspace.renamed',
        summary: `renamed the workspace to “${name}”`,
        details: { from: before.name, to: name },
      })
    }),
})

export const setSelfApproval = workspaceOperation({
  name: 'setSelfApproval',
  role: 'admin',
  input: z.object({ workspace: z.string(), allow: z.boolean() }),
  workspaceOf: bySlug,
  run: (call, { allow }) =>
    withWorkspaceLocked(call, 'admin', async (tx) => {
      const { count } = await tx.workspace.updateMany({
        where: { id: call.workspaceId, allowSelfApproval: !allow },
        data: { allowSelfApproval: allow },
      })
      if (count === 0) return
      await recordChange(tx, {
        workspaceId: call.workspaceId,
        actor: call.caller,
        type: 'workspace.self_approval_changed',
        summary: `turned self-approval ${allow ? 'on' : 'off'}`,
        details: { allowSelfApproval: allow },
      })
    }),
})
