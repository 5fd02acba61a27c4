import type { Person } from '@/lib/engine/plan/person'

/** The owner under today's name. Someone who has left, or was made a viewer, owns nothing. */
export function ownerOf({ ownerId }: { ownerId: string | null }, approvers: Person[]): Person | null {
  return approvers.find(({ id }) => id === ownerId) ?? null
}
