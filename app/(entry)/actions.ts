'use server'

import { call, type Action } from '@/app/_server/call'
import { createOwner } from '@/lib/server/accounts/first-run'
import { requestReset } from '@/lib/server/accounts/password-reset'
import { acceptInvitation, joinWithNewAccount } from '@/lib/server/members/join'
import { createWorkspace } from '@/lib/server/workspaces/workspaces'

export const createOwnerAction: Action<typeof createOwner> = async (input) => call(createOwner, input)
export const joinAction: Action<typeof joinWithNewAccount> = async (input) => call(joinWithNewAccount, input)
export const acceptInvitationAction: Action<typeof acceptInvitation> = async (input) => call(acceptInvitation, input)
export const createWorkspaceAction: Action<typeof createWorkspace> = async (input) => call(createWorkspace, input)
export const requestResetAction: Action<typeof requestReset> = async (input) => call(requestReset, input)
