'use server'

import { call } from '@/app/_server/call'
import type { Result } from '@/lib/engine/refusal'
import { leaveWorkspace } from '@/lib/server/operations/members/leave-workspace'
import { renameWorkspace } from '@/lib/server/operations/workspaces/rename-workspace'
import { setSelfApproval } from '@/lib/server/operations/workspaces/set-self-approval'

export async function renameWorkspaceAction(input: { workspace: string; name: string }): Promise<Result<void>> {
  return call(renameWorkspace, input)
}

export async function setSelfApprovalAction(input: { workspace: string; allow: boolean }): Promise<Result<void>> {
  return call(setSelfApproval, input)
}

export async function leaveWorkspaceAction(input: { workspace: string }): Promise<Result<void>> {
  return call(leaveWorkspace, input)
}
