import type { Board } from '@/lib/drafting/scope/board'
import type { RelatedChoice } from '@/lib/engine/discover/related-plan'
import { PHASE_NAMES, type Phase } from '@/lib/engine/plan/phases'
import type { PlanStatus } from '@/lib/engine/plan/plan'
import type { SavedLearning } from '@/lib/engine/research/saved-learning'
import type { Database } from '@/lib/server/core/database/client'

const LATEST_PLANS = 2_000

interface Row {
  id: string
  key: string
  title: string
  phase: Phase
  status: PlanStatus
  isSameRepository: boolean
  problem: string | null
  choices: RelatedChoice[] | null
  learnings: SavedLearning[] | null
}

/** Plans count within their repository. Learnings count across the workspace. */
export async function readBoardKnowledge(db: Database, planId: string): Promise<Board> {
  const rows = await db.$queryRaw<Row[]>`
    SELECT other.id, other.key, other.title, other.phase, other.status,
      other."repositoryId" = this."repositoryId" AS "isSameRepository",
      left(other.state #>> '{scope,problem}', 1000) AS problem,
      other.state -> 'relatedChoices' AS choices,
      other.state -> 'savedLearnings' AS learnings
    FROM "Plan" this JOIN "Plan" other USING ("workspaceId")
    WHERE this.id = ${planId} AND other.id <> this.id
    ORDER BY other."createdAt" DESC
    LIMIT ${LATEST_PLANS}`
  const near = rows.filter(({ isSameRepository }) => isSameRepository)
  return {
    plans: near.map(({ id, key, title, phase, status, problem }) => ({
      id,
      key,
      title,
      summary: problem ?? '',
      state: status === 'open' ? `at ${PHASE_NAMES[phase]}` : status,
      isRetired: status === 'archived' || status === 'superseded',
    })),
    retiredFiles: near.flatMap(({ choices }) => choices?.map(({ file }) => file) ?? []),
    learnings: rows.flatMap(
      ({ key, learnings }) => learnings?.map((learning) => ({ ...learning, planKey: key })) ?? [],
    ),
  }
}
