import { z } from 'zod'
import { contentFromParts, contentOf, type Content } from '@/lib/engine/history/content'
import type { Plan } from '@/lib/engine/plan/plan'
import { refuse } from '@/lib/engine/refusal'
import { upgradeContent } from '@/lib/engine/upgrade/upgrade'
import type { Transaction } from '@/lib/server/database/client'
import { FORMAT_PART } from './store-revision'

export const revisionSchema = z.int32('A revision is a whole number.').min(0, 'A revision cannot be negative.')

/** The earliest revision whose content is known. */
async function firstKeptRevision(db: Transaction, plan: Plan): Promise<number> {
  const { _min } = await db.planPart.aggregate({ where: { planId: plan.id }, _min: { revision: true } })
  return _min.revision ?? plan.revision
}

export async function contentAt(db: Transaction, plan: Plan, revision: number): Promise<Content> {
  if (revision === plan.revision) return contentOf(plan)
  if (revision > plan.revision)
    refuse('not_found', `This plan has no revision ${revision}. Its latest is ${plan.revision}.`)
  const rows = await db.$queryRaw<{ part: string; json: string | null }[]>`
    SELECT DISTINCT ON (part) part, json FROM "PlanPart"
    WHERE "planId" = ${plan.id} AND revision <= ${revision} ORDER BY part DESC, revision DESC`
  if (rows.length === 0) {
    const first = await firstKeptRevision(db, plan)
    refuse('not_found', `This plan’s text is kept from revision ${first} on. The audit log has the edits before that.`)
  }
  const parts = new Map(rows.flatMap(({ part, json }) => (json === null ? [] : [[part, json]])))
  return upgradeContent(contentFromParts(parts), Number(parts.get(FORMAT_PART) ?? 1))
}
