import { applyPatch, type Patch } from '@/lib/engine/live/patch'
import type { Plan } from '@/lib/engine/plan/plan'
import { upgradePlan } from '@/lib/engine/upgrade/upgrade'
import type { Transaction } from '@/lib/server/core/database/client'
import { Prisma } from '@/lib/server/core/database/generated/client'

export interface PlacedPlan {
  plan: Plan
  workspaceId: string
  repositoryId: string
}

interface PlanRow extends Omit<PlacedPlan, 'plan'> {
  /** Null when this process has it. */
  state: Plan | null
  stateId: string | null
  changes: Patch
}

const MOST_STATES_KEPT = 8

// Next loads a module once for each bundle; the global keeps it to one cache a process.
const shared = globalThis as { groundplanStates?: Map<string, Plan> }
/** Wide plans' states by their ids, the least recently read first. An id is never given to another state. */
const states = (shared.groundplanStates ??= new Map<string, Plan>())

/** A stored state is trusted: only the engine writes it. */
export function planFromState(state: unknown): Plan {
  return upgradePlan(state as Plan)
}

function keep(stateId: string, state: Plan): void {
  states.delete(stateId)
  states.set(stateId, state)
  for (const id of [...states.keys()].slice(0, -MOST_STATES_KEPT)) states.delete(id)
}

/** The plan that `clause` selects. Other readers may share its parts, so only `decide`, which copies it, changes one. */
export async function selectPlan(db: Transaction, clause: Prisma.Sql): Promise<PlacedPlan | null> {
  const known = new Map(states)
  const [row] = await db.$queryRaw<PlanRow[]>`
    SELECT "workspaceId", "repositoryId", "stateId", changes,
      CASE WHEN "stateId" = ANY(${[...known.keys()]}::text[]) THEN NULL ELSE state END AS state
    FROM "Plan" ${clause}`
  if (!row) return null
  const { workspaceId, repositoryId, stateId, changes } = row
  const state = row.state ?? (known.get(stateId ?? '') as Plan)
  if (stateId !== null) keep(stateId, state)
  return { workspaceId, repositoryId, plan: planFromState(applyPatch(state, changes)) }
}

export function loadPlan(db: Transaction, planId: string): Promise<PlacedPlan | null> {
  return selectPlan(db, Prisma.sql`WHERE id = ${planId}`)
}

export function loadPlanByKey(db: Transaction, workspaceId: string, key: string): Promise<PlacedPlan | null> {
  return selectPlan(db, Prisma.sql`WHERE "workspaceId" = ${workspaceId} AND key = ${key}`)
}
