import { bumpVersion, fieldsOf, findField } from '@/lib/engine/plan/fields'
import type { Plan } from '@/lib/engine/plan/plan'
import { record, type Turn } from '@/lib/engine/plan/turn'
import { sameJson } from '@/lib/engine/same-json'
import { ARTIFACT_KINDS, contentOf, type Content } from './content'

/** The server reads the content from the plan's history, so no request can carry this. */
export interface Restored {
  type: 'restored'
  /** The revision as History numbers it. */
  version: number
  revision: number
  content: Content
}

/** The content after a restore. An artifact that was drafted only later stays, since nothing is ever deleted. */
export function restoredContent(now: Content, old: Content): Content {
  const design =
    old.design && now.design
      ? { ...old.design, nextUnitNumber: Math.max(old.design.nextUnitNumber, now.design.nextUnitNumber) }
      : now.design
  return {
    title: old.title,
    // These are people's verdicts, which a restore neither gives nor takes back.
    decisions: now.decisions,
    scope: old.scope ? { ...old.scope, relatedPlans: now.scope?.relatedPlans } : now.scope,
    research: old.research ? { ...old.research, searches: now.research?.searches } : now.research,
    design,
    delivery: old.delivery ?? now.delivery,
  }
}

/** Sets the whole content at once, so that an edit that began before it is stale. */
export function replaceContent(plan: Plan, wanted: Content): void {
  const before: Plan = { ...plan }
  for (const name of ['title', ...ARTIFACT_KINDS] as const) Object.assign(plan, { [name]: wanted[name] })
  for (const field of ['plan.title', ...ARTIFACT_KINDS.flatMap((kind) => fieldsOf(plan, kind))]) {
    if (!sameJson(findField(before, field)?.value, findField(plan, field)?.value)) bumpVersion(plan, field)
  }
}

/** An edit like any other, which the tasks follow. */
export function restored(turn: Turn, { revision, version, content }: Restored): void {
  const { plan } = turn
  const wanted = restoredContent(contentOf(plan), structuredClone(content))
  if (sameJson(wanted, contentOf(plan))) return
  replaceContent(plan, wanted)
  record(turn, 'plan.restored', `restored version ${version}`, { revision })
}
