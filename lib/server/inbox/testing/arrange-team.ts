import { randomUUID } from 'node:crypto'
import { WHOLE_PLAN } from '@/lib/engine/comments/subject'
import type { CommandInput } from '@/lib/engine/plan/decide'
import type { Person } from '@/lib/engine/plan/person'
import type { Plan } from '@/lib/engine/plan/plan'
import { after, afterRun, makePlan } from '@/lib/engine/testing/make-plan'
import { addComment } from '@/lib/server/comments/comments'
import type { Database } from '@/lib/server/core/database/client'
import { makeScene } from '@/lib/server/core/testing/scene'
import { countInbox, readInbox } from '@/lib/server/inbox/inbox'
import { planAfterCommand } from '@/lib/server/plans/testing/send-command'

export const JUSTIFY = { type: 'justify', gate: 'deliver', reason: 'Checked by hand' } as const

export function blockedPlan(): Plan {
  return afterRun(after(makePlan('deliver'), { type: 'advance', from: 'deliver' }), { confidence: 'LOW' })
}

/** A team with one plan, in a repository that is never read. */
export async function arrangeTeam(db: Database, plan: Plan) {
  const scene = await makeScene(db, { dir: '/none', commit: 'c'.repeat(40) })
  const { workspace } = scene
  const planId = await scene.addPlan(plan)
  return {
    ...scene,
    ...scene.team,
    workspace,
    planId,
    send: (caller: Person, command: CommandInput) =>
      planAfterCommand({ db, caller }, { planId, idempotencyKey: randomUUID(), command }),
    async comment(caller: Person, text: string, to: object = WHOLE_PLAN) {
      const commentId = randomUUID()
      await addComment.perform({ db, caller }, { planId, commentId, to, text })
      return commentId
    },
    inbox: (caller: Person, more = {}) => readInbox.perform({ db, caller }, { workspace, ...more }),
    /** The sidebar's count for the owner, the admin, the member and the viewer. */
    counts: () =>
      Promise.all(
        (['owner', 'admin', 'member', 'viewer'] as const).map((role) =>
          countInbox.perform({ db, caller: scene.team[role] }, { workspace }),
        ),
      ),
  }
}
