import type { QueryClient, QueryKey } from '@tanstack/react-query'
import type { ReadInput, ReadName } from '@/app/api/read/reads'
import { ALL_PLANS, isOwnedByPlan, PLAN_SUBJECTS, type LiveMessage, type PlanSubject } from '@/lib/engine/live-message'

/**
 * - `state`, `comments`: those of a plan on screen, at once.
 * - `plans`: any change to any plan; `inbox`, `files`: one that alters what waits, or what collides. At most once a second.
 * - `repositories`: their settings, fetches and checks.
 */
type Subject = PlanSubject | 'plans' | 'repositories'

/** What makes each read out of date. Changes to the workspace and its members, and catching up, refresh them all. */
const FOLLOWS: Record<ReadName, Subject[]> = {
  account: [],
  setupState: [],
  workspace: [],
  members: [],
  invitations: [],
  tokens: [],
  audit: ['plans', 'repositories'],
  auditChoices: ['plans', 'repositories'],
  webhooks: ['plans'],

  board: ['plans', 'repositories'],
  inbox: ['plans'],
  inboxCount: ['inbox'],
  inboxEmail: [],
  charts: ['plans', 'repositories'],
  myTasks: ['plans'],
  planSearch: ['plans'],
  collisions: ['files'],

  plan: ['state', 'repositories'],
  planHistory: ['state'],
  revisions: ['state'],
  difference: ['state'],
  restorePreview: ['state'],
  publishing: ['state', 'repositories'],
  threads: ['comments'],
  evidence: [],
  designReview: ['repositories'],
  searchProvider: [],
  providers: [],
  modelRequest: ['state'],

  repositories: ['repositories'],
  repositorySettings: ['plans', 'repositories'],
  branches: ['repositories'],
  codeOwners: ['repositories'],
  branchHead: ['repositories'],
  targetBranches: ['repositories'],
  targetFolders: ['repositories'],
  pathFacts: ['repositories'],
  paths: ['repositories'],
  textCheck: ['repositories'],
  folderOffer: ['repositories'],
  foundPlans: ['repositories'],
  import: [],
  issue: [],
  folders: [],
  file: [],
}

function subjectsOf(message: LiveMessage, input: unknown): Subject[] {
  switch (message.topic) {
    case 'plan': {
      // A read that names its plan by id is refreshed for any plan on screen.
      const { key = message.planKey } = input as { key?: string }
      return key === message.planKey ? (message.touched ?? PLAN_SUBJECTS).filter(isOwnedByPlan) : []
    }
    case 'plans':
      return ['plans', ...message.touched.filter((subject) => !isOwnedByPlan(subject))]
    case 'repositories':
      return ['repositories']
    default:
      return []
  }
}

function followedBy([name]: QueryKey): Subject[] {
  return (FOLLOWS as Partial<Record<string, Subject[]>>)[String(name)] ?? []
}

export function concerns(message: LiveMessage, queryKey: QueryKey): boolean {
  if (message.topic === 'workspace') return true
  const followed = followedBy(queryKey)
  return followed.length > 0 && subjectsOf(message, queryKey[1]).some((subject) => followed.includes(subject))
}

/** The plans that a stream must follow for the reads on screen. */
export function plansFollowed(client: QueryClient, workspace: string): string[] {
  const cache = client.getQueryCache()
  const plans = cache.findAll({ queryKey: ['plan', { workspace }], type: 'active' })
  const keys = plans.map(({ queryKey }) => (queryKey[1] as ReadInput<'plan'>).key)
  const showsList = cache.findAll({ type: 'active' }).some(({ queryKey }) => followedBy(queryKey).includes('plans'))
  return showsList ? [...keys, ALL_PLANS] : keys
}
