import { after, afterReport, COMMIT, makePlan } from '@/lib/engine/testing/make-plan'
import { afterPublish, compose } from '@/lib/formats/publishing/compose'
import { onPlan, onRepository, type CommandCases, type OperationCases } from '@/lib/server/core/testing/case'
import { storeTracking } from '@/lib/server/publishing/tracking'
import { waitingEdits } from '@/lib/server/publishing/waiting-edits'

export const operationCases: OperationCases = {
  readPublishing: ['viewer', onPlan()],
  readFolderOffer: ['viewer', onRepository()],
  answerFolderOffer: ['member', onRepository({ accepted: true })],
  settleEdit: [
    'member',
    async ({ db, addPlan }) => {
      const plan = makePlan()
      const files = compose(plan, [])
        .composed.map((file) => afterPublish(file, COMMIT))
        .map((file) => ({ ...file, shared: file.shared.replace('Keep queued exports.', 'Keep them all.') }))
      await storeTracking(db, await addPlan(plan), { files, sharedDigest: '', readAt: '', pending: null })
      return { planId: plan.id, editId: waitingEdits(compose(plan, files).composed)[0]!.id, accept: true }
    },
  ],
}

export const commandCases: CommandCases = {
  publish: () => [makePlan(), { type: 'publish' }],
  cancelPublish: () => [after(makePlan(), { type: 'publish' }), { type: 'cancelPublish' }],
  settleStatus() {
    const sliced = after(makePlan(), { type: 'createTasks' })
    const taskId = sliced.tasks[0]!.id
    const plan = afterReport(after(sliced, { type: 'setTaskStatus', taskId, status: 'in-progress' }), {
      type: 'branchRead',
      branch: 'main',
      commit: COMMIT,
      statuses: [{ taskId, status: 'completed' }],
      editedPaths: [],
      faults: [],
    })
    return [plan, { type: 'settleStatus', taskId, status: 'completed', accept: true }]
  },
}
