import { getAccount } from '@/lib/server/operations/accounts/get-account'
import { getSetupState } from '@/lib/server/operations/accounts/get-setup-state'
import { listAudit } from '@/lib/server/operations/audit/list-audit'
import { listAuditChoices } from '@/lib/server/operations/audit/list-audit-choices'
import { listInvitations } from '@/lib/server/operations/members/list-invitations'
import { listMembers } from '@/lib/server/operations/members/list-members'
import { getWorkspace } from '@/lib/server/operations/workspaces/get-workspace'

export const accountReads = {
  account: getAccount,
  setupState: getSetupState,
  workspace: getWorkspace,
  members: listMembers,
  invitations: listInvitations,
  audit: listAudit,
  auditChoices: listAuditChoices,
}
