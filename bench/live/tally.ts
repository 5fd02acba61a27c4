import type { PlanPage } from '@/bench/cluster/plan-page'
import type { Plan } from '@/lib/engine/plan/plan'
import { sameJson } from '@/lib/engine/same-json'

/** An edit that the server accepted. No two have the same text. */
export interface Write {
  planId: string
  text: string
  sentAt: number
  answeredAt: number
  /** The page that sent it. */
  by: Viewer
}

export type Viewer = Pick<PlanPage, 'address' | 'shown' | 'heard' | 'plan'>

export interface Stored {
  /** The text of every edit in the audit log. */
  edits: string[]
  plans: Map<string, Plan>
}

export interface Tally {
  lost: number
  duplicated: number
  diverged: number
  /** From sending each write until each other page on its plan showed its very text. */
  visibleMs: number[]
}

function repeatsIn(items: unknown[]): number {
  return items.length - new Set(items).size
}

export function tally(writes: Write[], viewers: Viewer[], stored: Stored): Tally {
  const logged = new Set(stored.edits)
  const sightings = writes.flatMap(({ planId, text, sentAt, by }) =>
    viewers
      .filter((viewer) => viewer !== by && viewer.address.planId === planId)
      .map(({ shown }) => shown.find(({ plan }) => plan.design?.approach === text))
      .map((seen) => seen && seen.at - sentAt),
  )
  const visibleMs = sightings.filter((milliseconds) => milliseconds !== undefined)
  const heardAgain = viewers.map(({ heard }) =>
    repeatsIn(heard.flatMap((event) => (event.topic === 'plan' && event.change ? [event.change.to] : []))),
  )
  return {
    lost: writes.filter(({ text }) => !logged.has(text)).length + sightings.length - visibleMs.length,
    duplicated: repeatsIn(stored.edits) + heardAgain.reduce((sum, count) => sum + count, 0),
    diverged: viewers.filter(({ address, plan }) => !sameJson(plan, stored.plans.get(address.planId))).length,
    visibleMs,
  }
}

export function percentile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1] ?? NaN
}
