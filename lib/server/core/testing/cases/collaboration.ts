import { randomUUID } from 'node:crypto'
import { onTestFinished } from 'vitest'
import { WHOLE_PLAN } from '@/lib/engine/comments/subject'
import type { Person } from '@/lib/engine/plan/person'
import { makePlan } from '@/lib/engine/testing/make-plan'
import { addComment } from '@/lib/server/comments/comments'
import { inWorkspace, onPlan, type OperationCases } from '@/lib/server/core/testing/case'
import type { Scene } from '@/lib/server/core/testing/scene'
import { startReceiver } from '@/lib/server/webhooks/testing/receiver'
import { createWebhook } from '@/lib/server/webhooks/webhooks'

async function newComment({ addPlan }: Scene) {
  return { planId: await addPlan(), commentId: randomUUID(), to: WHOLE_PLAN, text: 'Is this needed?' }
}

async function withComment(scene: Scene, caller: Person) {
  const comment = await newComment(scene)
  await addComment.perform({ db: scene.db, caller }, comment)
  return { ...comment, threadId: comment.commentId, text: 'Is this still needed?', resolved: true }
}

async function newWebhook({ workspace }: Scene) {
  const { url, stop } = await startReceiver()
  onTestFinished(stop)
  return { workspace, url, format: 'json' as const, kinds: ['mention' as const] }
}

async function withWebhook(scene: Scene) {
  const { id } = await createWebhook.perform({ db: scene.db, caller: scene.team.admin }, await newWebhook(scene))
  return { webhookId: id }
}

export const operationCases: OperationCases = {
  countInbox: ['viewer', inWorkspace()],
  dismissInboxItem: ['viewer', onPlan({ kind: 'mention', id: 'comment' })],
  readCollisions: ['viewer', onPlan()],

  readThreads: ['viewer', inWorkspace({ key: makePlan('discover').key })],
  addComment: ['viewer', newComment],
  editComment: ['viewer', withComment],
  deleteComment: ['viewer', withComment],
  resolveThread: ['viewer', withComment],

  listWebhooks: ['admin', inWorkspace()],
  createWebhook: ['admin', newWebhook],
  changeWebhook: [
    'admin',
    async (scene) => ({ ...(await withWebhook(scene)), url: '', format: 'slack', kinds: ['review'] }),
  ],
  sendTestDelivery: ['admin', withWebhook],
  removeWebhook: ['admin', withWebhook],
}
