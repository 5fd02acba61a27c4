'use server'

import { call } from '@/app/_server/call'
import type { Result } from '@/lib/engine/refusal'
import { changeRole } from '@/lib/server/operations/members/change-role'
import { createInvitation } from '@/lib/server/operations/members/create-invitation'
import { createResetLink } from '@/lib/server/operations/members/create-reset-link'
import { removeMember } from '@/lib/server/operations/members/remove-member'
import { revokeInvitation } from '@/lib/server/operations/members/revoke-invitation'

export async function createInvitationAction(
  input: Parameters<typeof createInvitation.perform>[1],
): Promise<Result<{ id: string; path: string }>> {
  return call(createInvitation, input)
}

export async function revokeInvitationAction(input: {
  workspace: string
  invitationId: string
}): Promise<Result<void>> {
  return call(revokeInvitation, input)
}

export async function changeRoleAction(input: Parameters<typeof changeRole.perform>[1]): Promise<Result<void>> {
  return call(changeRole, input)
}

export async function removeMemberAction(input: { workspace: string; userId: string }): Promise<Result<void>> {
  return call(removeMember, input)
}

export async function createResetLinkAction(input: {
  workspace: string
  userId: string
}): Promise<Result<{ path: string }>> {
  return call(createResetLink, input)
}
