import type { Plan } from '@/lib/engine/plan/plan'
import { branchOf } from '@/lib/engine/publishing/publishing'

/** What a command's answer promised, or what the database shows: its kind and a text that no other has. */
export type Fact =
  `${'edit' | 'comment' | 'plan' | 'skip' | 'approval' | 'tasks' | 'claim' | 'done' | 'publish'} ${string}`

export const MISSING_PATH = 'src/absent/never-written.ts'
/** The parts of a Design that members edit. */
export const EDITED_PARTS = ['approach', 'rolloutNotes', 'technicalDesign'] as const

export interface StoredEvent {
  planId: string | null
  type: string
  actorId: string | null
  details: Record<string, unknown>
}

export interface History {
  plans: Plan[]
  /** Oldest first. */
  events: StoredEvent[]
  comments: string[]
  /** As the git host has them, by name. */
  branches: Map<string, { commit: string; checklist: string }>
}

function factOf({ type, details }: StoredEvent, { key }: Plan): Fact | undefined {
  if (type === 'plan.edited' && typeof details.after === 'string') return `edit ${details.after}`
  if (type === 'justification.requested') return `skip ${String(details.reason)}`
  if (type === 'justification.approved') return `approval ${String(details.justificationId)}`
  if (type === 'tasks.created') return `tasks ${key}`
  return type === 'task.assigned' ? `claim ${key} ${String(details.label)}` : undefined
}

function countsOf(facts: Fact[]): Map<Fact, number> {
  const counts = new Map<Fact, number>()
  for (const fact of facts) counts.set(fact, (counts.get(fact) ?? 0) + 1)
  return counts
}

/** The state and the history are written together, so each must account for the other. */
function isTorn(plan: Plan, events: StoredEvent[]): boolean {
  const isBehind = EDITED_PARTS.some((part) => {
    const lastEdit = events.findLast(({ details }) => details.field === `design.${part}`)
    return lastEdit !== undefined && lastEdit.details.after !== plan.design?.[part]
  })
  return events.length !== plan.revision || isBehind
}

/** The host has the commit that the board recorded, with a tick for each finished task. */
function hasArrived(plan: Plan, branches: History['branches']): boolean {
  const branch = branches.get(branchOf(plan))
  if (!branch || branch.commit !== plan.publishing.last?.commit) return false
  return plan.tasks.every(({ label, status }) => status !== 'completed' || branch.checklist.includes(`[x] ${label}`))
}

/** Replays the history on its own terms, without asking the engine whether a gate was settled. */
function bypassesOf(plan: Plan, events: StoredEvent[]): number {
  const isRefuted = plan.design?.units.some(({ files }) => files.some(({ path }) => path === MISSING_PATH))
  return events.filter(({ type, details: { from } }, index) => {
    if (type !== 'plan.advanced') return false
    const before = events.slice(0, index).filter(({ details }) => details.gate === from)
    const asker = before.findLast((event) => event.type === 'justification.requested')?.actorId
    if (before.some((event) => event.type === 'justification.approved' && event.actorId !== asker)) return false
    return (from === 'deliver' && isRefuted) || !before.some((event) => event.type === 'gate.checked')
  }).length
}

export interface Verdict {
  lost: number
  duplicated: number
  gateBypasses: number
}

export function judge(promised: Fact[], { plans, events, comments, branches }: History): Verdict {
  const told = plans.map((plan) => ({ plan, own: events.filter(({ planId }) => planId === plan.id) }))
  const stored = countsOf([
    ...comments.map((text): Fact => `comment ${text}`),
    ...told.flatMap(({ plan, own }): Fact[] => [
      `plan ${plan.request}`,
      ...(hasArrived(plan, branches) ? [`publish ${plan.key}` as const] : []),
      ...own.flatMap((event) => factOf(event, plan) ?? []),
      ...plan.tasks
        .filter(({ status }) => status === 'completed')
        .map(({ label }): Fact => `done ${plan.key} ${label}`),
    ]),
  ])
  // A task that was promised to two claimants is as wrong as an edit that was stored twice.
  const twice = [...stored, ...countsOf(promised)].filter(([, count]) => count > 1).map(([fact]) => fact)
  return {
    lost:
      promised.filter((fact) => !stored.has(fact)).length + told.filter(({ plan, own }) => isTorn(plan, own)).length,
    duplicated: new Set(twice).size,
    gateBypasses: told.reduce((sum, { plan, own }) => sum + bypassesOf(plan, own), 0),
  }
}
