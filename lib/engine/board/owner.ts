import type { InboxSource } from '@/lib/engine/inbox/inbox-item'
import type { Person } from '@/lib/engine/plan/person'

/** The owner under today's name. Someone who has left, or was made a viewer, owns nothing. */
export function ownerOf({ ownerId }: { ownerId: string | null }, approvers: Person[]): Person | null {
  return approvers.find(({ id }) => id === ownerId) ?? null
}

export const ownershipItems: InboxSource = ({ ownerId, ownerGiven }) =>
  ownerId && ownerGiven
    ? [{ kind: 'ownership', id: ownerGiven.id, on: [ownerId], by: ownerGiven.by, summary: 'handed over the plan' }]
    : []
