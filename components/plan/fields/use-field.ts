import { usePlan } from '@/components/plan/plan-context'
import { findField, versionOf, type FieldHolding } from '@/lib/engine/plan/fields'

export interface BoundField<Value> {
  field: string
  value: Value
  /** Shows at once, and saves when the typing stops. */
  change: (value: Value) => void
  /** Shows and saves at once. */
  choose: (value: Value) => void
  save: () => void
  readOnly: boolean
  refused: boolean
}

/** A field of the plan that exists: callers render it only when its artifact or unit does. */
export function useField<Value>(field: FieldHolding<Value>): BoundField<Value> {
  const { plan, change: type, save, unsaved, canEdit } = usePlan()
  const base = findField(plan, field)?.value as Value
  const change = (value: Value): void => type(field, value, { base, version: versionOf(plan, field) })
  return {
    field,
    value: base,
    change,
    choose(value) {
      change(value)
      save()
    },
    save,
    readOnly: !canEdit,
    refused: Boolean(unsaved.edits[field]?.refusal),
  }
}
