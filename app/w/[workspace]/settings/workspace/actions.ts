'use server'

import { call, type Action } from '@/app/_server/call'
import { leaveWorkspace } from '@/lib/server/members/members'
import { renameWorkspace, setSelfApproval } from '@/lib/server/workspaces/workspaces'

export const renameWorkspaceAction: Action<typeof renameWorkspace> = async (input) => call(renameWorkspace, input)
export const setSelfApprovalAction: Action<typeof setSelfApproval> = async (input) => call(setSelfApproval, input)
export const leaveWorkspaceAction: Action<typeof leaveWorkspace> = async (input) => call(leaveWorkspace, input)
