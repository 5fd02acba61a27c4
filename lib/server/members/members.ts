import { z } from 'zod'
import { idSchema } from '@/lib/engine/limits'
import { withArticle } from '@/lib/engine/roles'
import { endSessions } from '@/lib/server/accounts/end-access'
import { roleField } from '@/lib/server/accounts/fields'
import { recordChange } from '@/lib/server/accounts/record-change'
import { bySlug, workspaceOperation } from '@/lib/server/core/operation'
import { withWorkspaceLocked } from '@/lib/server/workspaces/lock-workspace'
import {
  endSelfApprovalAtSecondMember,
  memberOf,
  requireWithinReach,
  revokeInvitationsBeyond,
  setRole,
} from './membership'

export const listMembers = workspaceOperation({
  name: 'listMembers',
  role: 'viewer',
  input: z.object({ workspace: z.string() }),
  workspaceOf: bySlug,
  async run({ db, workspaceId }) {
    const memberships = await db.membership.findMany({
      where: { workspaceId },
      orderBy: [{ createdAt: 'asc' }, { userId: 'asc' }],
      include: { user: { select: { id: true, name: true, email: true } } },
    })
    return memberships.map(({ user, role }) => ({ ...user, role }))
  },
})

export const changeRole = workspaceOperation({
  name: 'changeRole',
  role: 'admin',
  input: z.object({ workspace: z.string(), userId: idSchema, role: roleField }),
  workspaceOf: bySlug,
  run: (call, { userId, role }) =>
    withWorkspaceLocked(call, 'admin', async (tx, myRole) => {
      const member = await memberOf(tx, call.workspaceId, userId)
      requireWithinReach(myRole, member.role, 'change an owner’s role')
      requireWithinReach(myRole, role, 'make someone an owner')
      if (member.role === role) return
      await setRole(tx, member, role)
      await recordChange(tx, {
        workspaceId: call.workspaceId,
        actor: call.caller,
        type: 'member.role_changed',
        summary: `made ${member.name} ${withArticle(role)}`,
        details: { email: member.email, from: member.role, to: role },
      })
      await revokeInvitationsBeyond(tx, member, role)
      if (member.role === 'viewer') await endSelfApprovalAtSecondMember(tx, call.workspaceId)
    }),
})

export const removeMember = workspaceOperation({
  name: 'removeMember',
  role: 'admin',
  input: z.object({ workspace: z.string(), userId: idSchema }),
  workspaceOf: bySlug,
  run: (call, { userId }) =>
    withWorkspaceLocked(call, 'admin', async (tx, myRole) => {
      const member = await memberOf(tx, call.workspaceId, userId)
      requireWithinReach(myRole, member.role, 'remove an owner')
      await setRole(tx, member, null)
      await endSessions(tx, userId)
      await recordChange(tx, {
        workspaceId: call.workspaceId,
        actor: call.caller,
        type: 'member.removed',
        summary: `removed ${member.name}`,
        details: { email: member.email, role: member.role },
      })
      await revokeInvitationsBeyond(tx, member, null)
    }),
})

export const leaveWorkspace = workspaceOperation({
  name: 'leaveWorkspace',
  role: 'viewer',
  input: z.object({ workspace: z.string() }),
  workspaceOf: bySlug,
  run: (call) =>
    withWorkspaceLocked(call, 'viewer', async (tx) => {
      const me = await memberOf(tx, call.workspaceId, call.caller.id)
      await setRole(tx, me, null)
      await recordChange(tx, {
        workspaceId: call.workspaceId,
        actor: call.caller,
        type: 'member.left',
        summary: 'left the workspace',
        details: { email: me.email, role: me.role },
      })
      await revokeInvitationsBeyond(tx, me, null)
    }),
})
