'use server'

import { call } from '@/app/_server/call'
import type { Result } from '@/lib/engine/refusal'
import { createOwner } from '@/lib/server/operations/accounts/create-owner'
import { requestReset } from '@/lib/server/operations/accounts/request-reset'
import { acceptInvitation } from '@/lib/server/operations/members/accept-invitation'
import { joinWithNewAccount } from '@/lib/server/operations/members/join-with-new-account'
import { createWorkspace } from '@/lib/server/operations/workspaces/create-workspace'

type Entered = Result<{ slug: string }>

export async function createOwnerAction(input: Parameters<typeof createOwner.perform>[1]): Promise<Entered> {
  return call(createOwner, input)
}

export async function joinAction(input: Parameters<typeof joinWithNewAccount.perform>[1]): Promise<Entered> {
  return call(joinWithNewAccount, input)
}

export async function acceptInvitationAction(input: { token: string }): Promise<Entered> {
  return call(acceptInvitation, input)
}

export async function createWorkspaceAction(input: { name: string }): Promise<Entered> {
  return call(createWorkspace, input)
}

export async function requestResetAction(input: { email: string }): Promise<Result<void>> {
  return call(requestReset, input)
}
