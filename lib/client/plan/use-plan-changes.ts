import { useMemo } from 'react'
import { toast } from 'sonner'
import { isCommand, isEdit, type Change, type PlanAddress } from '@/lib/client/outbox/entry'
import type { SendOptions } from '@/lib/client/outbox/outbox'
import { useEntries, useOutbox } from '@/lib/client/outbox/use-outbox'
import type { CommandInput } from '@/lib/engine/plan/decide'
import type { Refusal } from '@/lib/engine/refusal'

/** What this person has done to a plan that the server does not have yet. */
export interface Unsaved {
  /** All of it, in order. A refused edit stays on screen until it is settled. */
  changes: CommandInput[]
  /** What was last typed into each field. */
  edits: Partial<Record<string, { value: unknown; refusal: Refusal | null }>>
  /** The commands, other than edits, that have no answer yet. */
  commands: CommandInput[]
}

/** These stay the same for as long as the plan is on screen. */
export interface PlanChanges {
  /** `from` is what the field showed before this keystroke. It saves when the typing pauses. */
  change: (field: string, value: unknown, from: { base: unknown; version: number }) => void
  save: () => void
  /** Answers null once it is accepted. A refusal is shown, unless the caller does that itself. */
  send: (change: Change, options?: SendOptions) => Promise<Refusal | null>
}

export function usePlanChanges({ id, workspace, key }: PlanAddress): [PlanChanges, Unsaved] {
  const outbox = useOutbox()
  const entries = useEntries()
  const changes = useMemo((): PlanChanges => {
    const plan = { id, workspace, key }
    return {
      change: (field, value, from) => outbox.type(plan, { type: 'edit', field, value, ...from }),
      save: () => void outbox.flush(),
      async send(change, options) {
        const outcome = await outbox.send(plan, change, options)
        if (outcome && !outcome.isKept && !options?.quiet) toast.error(outcome.refusal.message)
        return outcome?.refusal ?? null
      },
    }
  }, [outbox, id, workspace, key])
  const unsaved = useMemo((): Unsaved => {
    const own = entries.filter((entry) => entry.plan.id === id && (isEdit(entry) || entry.state !== 'refused'))
    const all = own.map(({ change }) => change).filter(isCommand)
    const edits = own
      .filter(isEdit)
      .map(({ change, refusal }) => [change.field, { value: change.value, refusal }] as const)
    return { changes: all, edits: Object.fromEntries(edits), commands: all.filter(({ type }) => type !== 'edit') }
  }, [entries, id])
  return [changes, unsaved]
}
