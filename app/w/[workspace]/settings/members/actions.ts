'use server'

import { call, type Action } from '@/app/_server/call'
import { createResetLink } from '@/lib/server/accounts/password-reset'
import { createInvitation, revokeInvitation } from '@/lib/server/members/invitations'
import { changeRole, removeMember } from '@/lib/server/members/members'

export const createInvitationAction: Action<typeof createInvitation> = async (input) => call(createInvitation, input)
export const revokeInvitationAction: Action<typeof revokeInvitation> = async (input) => call(revokeInvitation, input)
export const changeRoleAction: Action<typeof changeRole> = async (input) => call(changeRole, input)
export const removeMemberAction: Action<typeof removeMember> = async (input) => call(removeMember, input)
export const createResetLinkAction: Action<typeof createResetLink> = async (input) => call(createResetLink, input)
