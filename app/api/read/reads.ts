import { getSetupState } from '@/lib/server/accounts/first-run'
import { getAccount } from '@/lib/server/accounts/own-account'
import { listAuditLog, listAuditLogChoices } from '@/lib/server/audit-log/read-audit-log'
import { readBoard } from '@/lib/server/board/read-board'
import { readCharts } from '@/lib/server/charts/read-charts'
import { readDesignReview } from '@/lib/server/checks/design-review'
import { readTextCheck } from '@/lib/server/checks/text-check'
import { readCollisions } from '@/lib/server/collisions/find-collisions'
import { readThreads } from '@/lib/server/comments/comments'
import type { Operation } from '@/lib/server/core/operation'
import { compareRevisions, listRevisions, previewRestore } from '@/lib/server/history/revisions'
import { readIssue } from '@/lib/server/hosts/read-issue'
import { findPlans, readImport } from '@/lib/server/imports/import-plan'
import { readInboxEmail } from '@/lib/server/inbox-email/email-setting'
import { countInbox, readInbox } from '@/lib/server/inbox/inbox'
import { readModelRequest } from '@/lib/server/llm/requests'
import { readProviders } from '@/lib/server/llm/settings'
import { listInvitations } from '@/lib/server/members/invitations'
import { listMembers } from '@/lib/server/members/members'
import { readEvidence, readPlan, readPlanHistory } from '@/lib/server/plans/read-plan'
import { readSearchProvider } from '@/lib/server/providers/web-search'
import { readFolderOffer } from '@/lib/server/publishing/folder-offer'
import { readPublishing } from '@/lib/server/publishing/read-publishing'
import { completeBranch, readBranchHead } from '@/lib/server/repositories/branches'
import {
  completeFolder,
  completePath,
  lookUpPaths,
  listBranches,
  listRepositories,
  readFile,
} from '@/lib/server/repositories/browse'
import { suggestFolders } from '@/lib/server/repositories/connect'
import { readCodeOwners } from '@/lib/server/repositories/path-rules'
import { readRepositorySettings } from '@/lib/server/repositories/policy-settings'
import { searchPlans } from '@/lib/server/search/search-plans'
import { readMyTasks } from '@/lib/server/tasks/read-my-tasks'
import { listTokens } from '@/lib/server/tokens/tokens'
import { listWebhooks } from '@/lib/server/webhooks/webhooks'
import { getWorkspace } from '@/lib/server/workspaces/workspaces'

/** Every operation that the browser may call with GET. None of them changes anything. */
const reads = {
  account: getAccount,
  audit: listAuditLog,
  auditChoices: listAuditLogChoices,
  board: readBoard,
  branchHead: readBranchHead,
  branches: listBranches,
  codeOwners: readCodeOwners,
  charts: readCharts,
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
  inboxEmail: readInboxEmail,
  invitations: listInvitations,
  issue: readIssue,
  members: listMembers,
  modelRequest: readModelRequest,
  myTasks: readMyTasks,
  pathFacts: lookUpPaths,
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
  targetBranches: completeBranch,
  targetFolders: completeFolder,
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
