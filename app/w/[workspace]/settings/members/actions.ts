'use server'

import { call, type Action } from '@/app/_server/call'
import { changeRole } from '@/lib/server/operations/members/change-role'
import { createInvitation } from '@/lib/server/operations/members/create-invitation'
import { createResetLink } from '@/lib/server/operations/members/create-reset-link'
import { removeMember } from '@/lib/server/operations/members/remove-member'
import { revokeInvitation } from '@/lib/server/operations/members/revoke-invitation'

export const createInvitationAction: Action<typeof createInvitation> = async (input) => call(createInvitation, input)
export const revokeInvitationAction: Action<typeof revokeInvitation> = async (input) => call(revokeInvitation, input)
export const changeRoleAction: Action<typeof changeRole> = async (input) => call(changeRole, input)
export const removeMemberAction: Action<typeof removeMember> = async (input) => call(removeMember, input)
export const createResetLinkAction: Action<typeof createResetLink> = async (input) => call(createResetLink, input)
