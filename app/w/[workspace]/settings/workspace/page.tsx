import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { LeaveWorkspace } from '@/components/settings/leave-workspace'
import { SelfApproval } from '@/components/settings/self-approval'
import { WorkspaceName } from '@/components/settings/workspace-name'

export const metadata: Metadata = { title: 'Workspace settings' }

export default function WorkspaceSettingsPage(): ReactNode {
  return (
    <>
      <WorkspaceName />
      <SelfApproval />
      <LeaveWorkspace />
    </>
  )
}
