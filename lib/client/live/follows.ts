import type { QueryKey } from '@tanstack/react-query'
import type { ReadName } from '@/app/api/read/reads'
import { PLAN_SUBJECTS, type LiveMessage, type PlanSubject } from '@/lib/engine/live-message'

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
  searchProvider: [],
  providers: [],
  modelRequest: ['state'],

  repositories: ['repositories'],
  repositorySettings: ['plans', 'repositories'],
  branches: ['repositories'],
  paths: ['repositories'],
  textCheck: ['repositories'],
  folderOffer: ['repositories'],
  foundPlans: ['repositories'],
  import: [],
  folders: [],
  file: [],
}

const isOwnedByPlan = (subject: Subject): boolean => subject === 'state' || subject === 'comments'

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

export function concerns(message: LiveMessage, [name, input]: QueryKey): boolean {
  if (message.topic === 'workspace') return true
  const followed = (FOLLOWS as Partial<Record<string, Subject[]>>)[String(name)]
  return followed !== undefined && subjectsOf(message, input).some((subject) => followed.includes(subject))
}
