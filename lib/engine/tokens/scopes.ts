import type { Role } from '@/lib/engine/roles'

export const SCOPES = ['read', 'comment', 'plan', 'tasks', 'publish'] as const
export type TokenScope = (typeof SCOPES)[number]

/** `role` is the least that the token's owner needs for the scope to be of any use. */
export const SCOPE_RULES: Record<TokenScope, { name: string; allows: string; role: Role }> = {
  read: { name: 'Read', allows: 'plans, evidence, tasks and comments', role: 'viewer' },
  comment: { name: 'Comment', allows: 'start, answer and resolve threads', role: 'viewer' },
  plan: { name: 'Plan', allows: 'create and edit plans, run checks, ask for an override or a review', role: 'member' },
  tasks: { name: 'Tasks', allows: 'claim tasks, report progress and propose work', role: 'member' },
  publish: { name: 'Publish', allows: 'push a plan’s files to its own branch', role: 'member' },
}
