import { getAccount } from '@/lib/server/operations/accounts/get-account'
import { getSetupState } from '@/lib/server/operations/accounts/get-setup-state'
import { listAudit } from '@/lib/server/operations/audit/list-audit'
import { listAuditChoices } from '@/lib/server/operations/audit/list-audit-choices'
import { readDesignReview } from '@/lib/server/operations/checks/design-review'
import { readTextCheck } from '@/lib/server/operations/checks/read-text-check'
import { readCollisions } from '@/lib/server/operations/collisions/read-collisions'
import { readThreads } from '@/lib/server/operations/comments/read-threads'
import { readSearchProvider } from '@/lib/server/operations/discover/read-search-provider'
import { compareRevisions } from '@/lib/server/operations/history/compare-revisions'
import { listRevisions } from '@/lib/server/operations/history/list-revisions'
import { previewRestore } from '@/lib/server/operations/history/preview-restore'
import { findPlans } from '@/lib/server/operations/imports/find-plans'
import { readImport } from '@/lib/server/operations/imports/read-import'
import { countInbox } from '@/lib/server/operations/inbox/count-inbox'
import { listInvitations } from '@/lib/server/operations/members/list-invitations'
import { listMembers } from '@/lib/server/operations/members/list-members'
import { readModelRequest } from '@/lib/server/operations/model/read-model-request'
import { readProviders } from '@/lib/server/operations/model/read-providers'
import type { Operation } from '@/lib/server/operations/operation'
import { readBoard } from '@/lib/server/operations/plans/read-board'
import { readEvidence } from '@/lib/server/operations/plans/read-evidence'
import { readInbox } from '@/lib/server/operations/plans/read-inbox'
import { readPlan } from '@/lib/server/operations/plans/read-plan'
import { readPlanHistory } from '@/lib/server/operations/plans/read-plan-history'
import { readFolderOffer } from '@/lib/server/operations/publishing/read-folder-offer'
import { readPublishing } from '@/lib/server/operations/publishing/read-publishing'
import { completePath } from '@/lib/server/operations/repositories/complete-path'
import { listBranches } from '@/lib/server/operations/repositories/list-branches'
import { listRepositories } from '@/lib/server/operations/repositories/list-repositories'
import { readFile } from '@/lib/server/operations/repositories/read-file'
import { readRepositorySettings } from '@/lib/server/operations/repositories/read-repository-settings'
import { suggestFolders } from '@/lib/server/operations/repositories/suggest-folders'
import { searchPlans } from '@/lib/server/operations/search/search-plans'
import { readMyTasks } from '@/lib/server/operations/tasks/read-my-tasks'
import { listTokens } from '@/lib/server/operations/tokens/list-tokens'
import { listWebhooks } from '@/lib/server/operations/webhooks/list-webhooks'
import { getWorkspace } from '@/lib/server/operations/workspaces/get-workspace'

/** Every operation that the browser may call with GET. None of them changes anything. */
const reads = {
  account: getAccount,
  audit: listAudit,
  auditChoices: listAuditChoices,
  board: readBoard,
  branches: listBranches,
  collisions: readCollisions,
  designReview: readDesignReview,
  difference: compareRevisions,
  evidence: readEvidence,
  file: readFile,
  folderOffer: readFolderOffer,
  folders: suggestFolders,
  foundPlans: findPlans,
  import: readImport,
  inbox: readInbox,
  inboxCount: countInbox,
  invitations: listInvitations,
  members: listMembers,
  modelRequest: readModelRequest,
  myTasks: readMyTasks,
  paths: completePath,
  plan: readPlan,
  planHistory: readPlanHistory,
  planSearch: searchPlans,
  providers: readProviders,
  publishing: readPublishing,
  repositories: listRepositories,
  repositorySettings: readRepositorySettings,
  restorePreview: previewRestore,
  revisions: listRevisions,
  searchProvider: readSearchProvider,
  setupState: getSetupState,
  textCheck: readTextCheck,
  threads: readThreads,
  tokens: listTokens,
  webhooks: listWebhooks,
  workspace: getWorkspace,
}

export type ReadName = keyof typeof reads
export type ReadInput<Name extends ReadName> = Parameters<(typeof reads)[Name]['perform']>[1]
export type ReadOutput<Name extends ReadName> = Awaited<ReturnType<(typeof reads)[Name]['perform']>>

export function isReadName(name: string): name is ReadName {
  return Object.hasOwn(reads, name)
}

export function readNamed<Name extends ReadName>(name: Name): Operation<ReadInput<Name>, ReadOutput<Name>> {
  return reads[name] as Operation<ReadInput<Name>, ReadOutput<Name>>
}
