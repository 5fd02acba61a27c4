'use server'

import { call, type Action } from '@/app/_server/call'
import { createOwner } from '@/lib/server/operations/accounts/create-owner'
import { requestReset } from '@/lib/server/operations/accounts/request-reset'
import { acceptInvitation } from '@/lib/server/operations/members/accept-invitation'
import { joinWithNewAccount } from '@/lib/server/operations/members/join-with-new-account'
import { createWorkspace } from '@/lib/server/operations/workspaces/create-workspace'

export const createOwnerAction: Action<typeof createOwner> = async (input) => call(createOwner, input)
export const joinAction: Action<typeof joinWithNewAccount> = async (input) => call(joinWithNewAccount, input)
export const acceptInvitationAction: Action<typeof acceptInvitation> = async (input) => call(acceptInvitation, input)
export const createWorkspaceAction: Action<typeof createWorkspace> = async (input) => call(createWorkspace, input)
export const requestResetAction: Action<typeof requestReset> = async (input) => call(requestReset, input)
