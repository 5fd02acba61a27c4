import type { Plan } from '@/lib/engine/plan/plan'

/** Where the outbox keeps a Design's Markdown until it is saved. The form asks too, without loading the editor. */
export function designTextKey({ id }: Pick<Plan, 'id'>): string {
  return `design:${id}`
}
