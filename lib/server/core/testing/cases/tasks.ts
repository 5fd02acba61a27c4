import { after, afterReport, COMMIT, makePlan } from '@/lib/engine/testing/make-plan'
import { inWorkspace, type CommandCases, type OperationCases } from '@/lib/server/core/testing/case'

const sliced = () => after(makePlan(), { type: 'createTasks' })
const taskId = 'task-1'
const proposal = {
  type: 'proposeWork',
  unitId: 'u1',
  criterion: 'A torn file is set aside',
  reason: 'It stops the start.',
} as const

export const operationCases: OperationCases = { readMyTasks: ['viewer', inWorkspace()] }

function withCommit(state: 'named' | 'suggested') {
  const commit = { id: COMMIT, subject: 'Test it', author: 'Member', at: '', branch: 'main' }
  const commits = [{ ...commit, links: [{ taskId, state }], outside: ['src/stray.ts'], outsideCount: 1 }]
  return afterReport(sliced(), { type: 'commitsRead', commits })
}

export const commandCases: CommandCases = {
  assignTask: (member) => [sliced(), { type: 'assignTask', taskId, assigneeId: member.id }],
  claimNextTask: () => [sliced(), { type: 'claimNextTask', claimId: 'claim' }],
  tickStep: () => [sliced(), { type: 'tickStep', taskId, step: 'Red', done: true }],
  proposeWork: () => [sliced(), proposal],
  decideProposedWork() {
    const plan = after(sliced(), proposal)
    return [plan, { type: 'decideProposedWork', proposalId: plan.proposedWork![0]!.id, accept: true }]
  },
  judgeCommit: () => [withCommit('suggested'), { type: 'judgeCommit', taskId, commit: COMMIT, accept: true }],
  acceptChanges: () => [withCommit('named'), { type: 'acceptChanges', commit: COMMIT, paths: ['src/stray.ts'] }],
}
