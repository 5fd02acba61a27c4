import { readSearchProvider } from '@/lib/server/operations/discover/read-search-provider'
import { readBoard } from '@/lib/server/operations/plans/read-board'
import { readEvidence } from '@/lib/server/operations/plans/read-evidence'
import { readInbox } from '@/lib/server/operations/plans/read-inbox'
import { readPlan } from '@/lib/server/operations/plans/read-plan'
import { readPlanHistory } from '@/lib/server/operations/plans/read-plan-history'
import { searchPlans } from '@/lib/server/operations/search/search-plans'
import { readMyTasks } from '@/lib/server/operations/tasks/read-my-tasks'

export const planReads = {
  board: readBoard,
  evidence: readEvidence,
  inbox: readInbox,
  myTasks: readMyTasks,
  plan: readPlan,
  planHistory: readPlanHistory,
  planSearch: searchPlans,
  searchProvider: readSearchProvider,
}
