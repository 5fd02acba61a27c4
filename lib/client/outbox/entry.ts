import type { Subject } from '@/lib/engine/comments/subject'
import type { CommandInput } from '@/lib/engine/plan/decide'
import { merge } from '@/lib/engine/plan/merge'
import type { Refusal } from '@/lib/engine/refusal'

export interface PlanAddress {
  id: string
  workspace: string
  key: string
}

export type Edit = Extract<CommandInput, { type: 'edit' }>

export type CommentChange =
  | { type: 'addComment'; to: Subject | { threadId: string }; text: string }
  | { type: 'editComment'; commentId: string; text: string }

export type Change = CommandInput | CommentChange

/** A change on its way to the server. */
export interface Entry<Of extends Change = Change> {
  /** Also its idempotency key, so that any tab can send it, any number of times. */
  id: string
  /** Its place in the order of sending. */
  at: number
  plan: PlanAddress
  change: Of
  /** The key of the text in its form, which is kept until the change has landed. */
  keptAs: string | null
  /** Once `tried` it may have landed, so it is never altered. One that is `refused` waits for its author. */
  state: 'new' | 'tried' | 'refused'
  /** The last refusal. It stays on show while its author types on. */
  refusal: Refusal | null
}

export function isEdit(entry: Entry): entry is Entry<Edit> {
  return entry.change.type === 'edit'
}

export function isCommand(change: Change): change is CommandInput {
  return change.type !== 'addComment' && change.type !== 'editComment'
}

/** What a person typed for a change, to show or copy. */
export function typedIn(change: Change): unknown {
  if (change.type === 'edit') return change.value
  const { text, reason, note, comment } = change as Partial<Record<'text' | 'reason' | 'note' | 'comment', unknown>>
  return text ?? reason ?? note ?? comment ?? ''
}

export interface Clash {
  by: string | null
  /** The two outcomes. They differ only where both people changed the same part. */
  mine: unknown
  theirs: unknown
  /** The change that brings about one of them. Null where nothing is left to send. */
  settled: (side: 'mine' | 'theirs') => Change | null
}

export function clashOf({ change, refusal }: Entry): Clash | null {
  if (!refusal?.current) return null
  const { value, version, by = null } = refusal.current
  if (change.type === 'answerQuestion') {
    const settled: Clash['settled'] = (side) => (side === 'mine' ? { ...change, replaces: String(value) } : null)
    return { by, mine: change.text, theirs: value, settled }
  }
  if (change.type !== 'edit') return null
  const sides = {
    mine: merge(change.base, change.value, value).value,
    theirs: merge(change.base, value, change.value).value,
  }
  return { by, ...sides, settled: (side) => ({ ...change, value: sides[side], base: value, version }) }
}
