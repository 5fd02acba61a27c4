import type { Scope } from '@/lib/engine/artifacts/scope'
import type { RelatedPlan } from '@/lib/engine/discover/related-plan'
import type { Plan } from '@/lib/engine/plan/plan'
import type { LearningFields } from '@/lib/engine/research/saved-learning'
import { makeArtifacts, makePlan } from '@/lib/engine/testing/make-plan'

export const REQUIREMENTS = [
  { path: 'docs/exports.md', title: 'Exports', excerpt: 'A queued export is kept for 30 days.' },
  { path: 'docs/privacy.md', title: 'Privacy', excerpt: 'A queued export is kept for 7 days.' },
]

export const LEARNING: LearningFields = {
  kind: 'gotcha',
  title: 'Flush the queue file',
  summary: 'A queue file that is not flushed loses its last exports.',
  domain: 'storage',
  tags: ['queue', 'export'],
  applicability: 'DIRECT',
  source: 'https://docs.example.test/queues',
}

/** A plan in Discover. */
export function withScope(changes: Partial<Scope>): Plan {
  return makePlan('discover', { scope: { ...makeArtifacts().scope, ...changes } })
}

export function relatedTo({ id, key, title }: Plan, changes: Partial<RelatedPlan> = {}): RelatedPlan {
  return {
    key,
    planId: id,
    file: `docs/plans/${key}-keep-queued-exports.md`,
    isPublished: false,
    title,
    summary: 'Queued exports are lost on a restart.',
    state: 'at Tasks',
    reason: 'Also about queued and exports',
    ...changes,
  }
}
