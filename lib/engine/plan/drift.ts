import { z } from 'zod'
import type { Citation } from '@/lib/engine/artifacts/citation'
import { idSchema } from '@/lib/engine/limits'
import type { UnitCitation } from './plan'
import { record, type Handlers, type Turn } from './turn'

export interface FoundCitation extends Pick<UnitCitation, 'unitId' | 'criterionIds' | 'symbol'> {
  citation: Citation
}

/** A check's citations replace the old ones, except those that have drifted: only a person may say that they still hold. */
export function keepCitations(turn: Turn, found: FoundCitation[]): void {
  const { plan } = turn
  if (found.length === 0) return
  const drifted = plan.citations.filter(
    (old) => old.drift && found.some(({ unitId, citation }) => unitId === old.unitId && citation.path === old.path),
  )
  const fresh = found.flatMap(({ citation, ...about }): UnitCitation[] => {
    const { unitId, symbol, criterionIds = [] } = about
    const old = drifted.find(
      (each) =>
        each.unitId === unitId &&
        each.path === citation.path &&
        each.symbol === symbol &&
        (symbol !== undefined || criterionIds.every((id) => each.criterionIds?.includes(id) ?? true)),
    )
    if (old?.symbol !== undefined) old.criterionIds = criterionIds
    return old ? [] : [{ ...citation, ...about, id: turn.newId(), drift: null }]
  })
  plan.citations = [...drifted, ...fresh]
}

export interface CitationsChecked {
  type: 'citationsChecked'
  commit: string
  outcomes: { id: string; state: 'unchanged' | 'moved' | 'changed' | 'gone'; now: Citation | null }[]
}

/** Moved lines are followed silently; changed and gone ones are marked. No gate reopens. */
export function citationsChecked(turn: Turn, { commit, outcomes }: CitationsChecked): void {
  const citations = new Map(turn.plan.citations.map((citation) => [citation.id, citation]))
  for (const { id, state, now } of outcomes) {
    const citation = citations.get(id)
    if (!citation) continue
    if (state === 'unchanged' || state === 'moved') {
      Object.assign(citation, now, { drift: null })
      continue
    }
    const isNews = citation.drift?.state !== state || citation.drift.now?.hash !== now?.hash
    citation.drift = { state, commit, now }
    if (!isNews) continue
    const what = state === 'gone' ? 'is gone' : 'has changed'
    record(turn, 'citation.drifted', `found that code in ${citation.path} that the plan relies on ${what}`, {
      citationId: id,
      state,
      commit,
    })
  }
}

export const driftCommandSchemas = [z.object({ type: z.literal('confirmCitation'), citationId: idSchema })] as const

export const driftHandlers: Handlers<typeof driftCommandSchemas> = {
  confirmCitation(turn, { citationId }) {
    const { plan } = turn
    const citation = plan.citations.find(({ id }) => id === citationId)
    if (!citation?.drift) return
    const { now, commit } = citation.drift
    record(
      turn,
      'citation.confirmed',
      `confirmed that the plan still holds for ${citation.path} at ${commit.slice(0, 7)}`,
      { citationId, commit },
    )
    if (now) Object.assign(citation, now, { drift: null })
    else plan.citations = plan.citations.filter((other) => other !== citation)
  },
}
