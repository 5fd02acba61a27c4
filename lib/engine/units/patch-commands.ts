import { z } from 'zod'
import { unitLabel } from '@/lib/engine/artifacts/design'
import { LIMITS, requiredText, typedText } from '@/lib/engine/limits'
import { putField } from '@/lib/engine/plan/edit-commands'
import { record, type Handlers, type Turn } from '@/lib/engine/plan/turn'
import { refuse } from '@/lib/engine/refusal'
import { capitalised, listOf } from '@/lib/text/wording'
import { mergePatch, patchSchema, type Patch } from './patch'
import { putUnits } from './put-units'

/** `step` completes "undid …", such as "the removal of U2". */
const stepFields = { patch: patchSchema, step: requiredText('A step’s name', LIMITS.titleCharacters) }

export const patchCommandSchemas = [
  z.object({
    type: z.literal('rewriteDesign'),
    patch: patchSchema,
    /** The Markdown that the patch was read from, by which the outbox knows its text and can show it again. */
    text: typedText('The Design’s Markdown', 2 * LIMITS.artifactBytes).optional(),
  }),
  z.object({ type: z.literal('undo'), ...stepFields }),
  z.object({ type: z.literal('redo'), ...stepFields }),
] as const

/** Applies all of it or nothing, as one event. `advice` ends the refusal of a clash. */
function applyPatch(
  turn: Turn,
  patch: Patch,
  advice: string,
  event: { type: string; summary: (changed: string) => string },
): void {
  const { merged, clashes } = mergePatch(turn.plan, patch)
  if (clashes.length > 0) {
    const parts = listOf(clashes.map(({ description }) => description))
    refuse('stale', `${capitalised(parts)} changed in the meantime. ${advice}`)
  }
  const fields = Object.entries(merged.fields).flatMap(([field, value]) => putField(turn, field, value) ?? [])
  const units = turn.plan.design || merged.units.length > 0 ? putUnits(turn, merged.units) : null
  if (!units && fields.length === 0) return
  const labels = new Set([...(units?.after ?? []), ...(units?.before ?? [])].map(unitLabel))
  const changed = [...fields.map(({ description }) => description), ...labels]
  record(turn, event.type, event.summary(listOf(changed) || 'the order of the units'), {
    ...units,
    fields: fields.map(({ details }) => details),
  })
}

export const patchHandlers: Handlers<typeof patchCommandSchemas> = {
  rewriteDesign(turn, { patch }) {
    applyPatch(turn, patch, 'Your text is kept in the Design’s Markdown view, where you can choose which to keep.', {
      type: 'design.rewritten',
      summary: (changed) => `edited ${changed} as Markdown`,
    })
  },

  undo(turn, { patch, step }) {
    applyPatch(turn, patch, `Undoing ${step} would lose that, so nothing was undone.`, {
      type: 'plan.undone',
      summary: () => `undid ${step}`,
    })
  },

  redo(turn, { patch, step }) {
    applyPatch(turn, patch, `Redoing ${step} would lose that, so nothing was redone.`, {
      type: 'plan.redone',
      summary: () => `redid ${step}`,
    })
  },
}
