import { readBoard } from '@/lib/server/operations/plans/read-board'
import { readEvidence } from '@/lib/server/operations/plans/read-evidence'
import { readInbox } from '@/lib/server/operations/plans/read-inbox'
import { readPlan } from '@/lib/server/operations/plans/read-plan'
import { readPlanHistory } from '@/lib/server/operations/plans/read-plan-history'

export const planReads = {
  board: readBoard,
  evidence: readEvidence,
  inbox: readInbox,
  plan: readPlan,
  planHistory: readPlanHistory,
}
