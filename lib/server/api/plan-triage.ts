import { z } from 'zod'
import { PLAN_PRIORITIES } from '@/lib/engine/board/priority'
import { targetDateSchema } from '@/lib/engine/board/target-date'
import type { Command } from '@/lib/engine/plan/decide'
import type { Person } from '@/lib/engine/plan/person'
import { refuse } from '@/lib/engine/refusal'
import { listOf } from '@/lib/text/wording'

export const ownerField = z.string().max(200)

export const triageFields = {
  owner: ownerField.nullable().optional().describe('A member’s name, or “me”. null leaves it without an owner.'),
  priority: z.enum(PLAN_PRIORITIES).optional(),
  targetDate: targetDateSchema.nullable().optional().describe('Such as 2027-03-31. null removes it.'),
}
export type Triage = z.output<z.ZodObject<typeof triageFields>>

/** “me” is whoever made the token. */
export function ownerIdNamed(wanted: string, members: Person[], caller: Person): string {
  const typed = wanted.trim().toLowerCase()
  const member = members.find(({ name }) => name.toLowerCase() === typed)
  if (member ?? typed === 'me') return (member ?? caller).id
  const names = members.map(({ name }) => name)
  refuse('invalid', `“${wanted}” cannot own a plan. Those who can: ${listOf(names, 50)}.`, { field: 'owner' })
}

export function triageCommands({ owner, priority, targetDate }: Triage, members: Person[], caller: Person): Command[] {
  const commands: Command[] = []
  if (owner !== undefined)
    commands.push({ type: 'setOwner', ownerId: owner === null ? null : ownerIdNamed(owner, members, caller) })
  if (priority !== undefined) commands.push({ type: 'setPriority', priority })
  if (targetDate !== undefined) commands.push({ type: 'setTargetDate', targetDate })
  return commands
}
