import { seenOf } from '@/lib/engine/reviews/seen'
import { awaitingSignOff, reviewed } from '@/lib/engine/reviews/testing/reviewed'
import { after, makePlan, TEAMMATE } from '@/lib/engine/testing/make-plan'
import { onPlan, onRepository, type CommandCases, type OperationCases } from '@/lib/server/core/testing/case'

const revision = () => makePlan().revision

export const operationCases: OperationCases = {
  changePathRules: [
    'admin',
    ({ repositoryId, team }) => ({ repositoryId, save: [{ id: 'r1', paths: ['/src/'], memberIds: [team.member.id] }] }),
  ],
  readCodeOwners: ['admin', onRepository()],
  setSignOffRule: ['admin', onRepository({ rule: 'HIGH' })],
  listRevisions: ['viewer', onPlan()],
  compareRevisions: ['viewer', (scene) => onPlan({ from: revision() })(scene)],
  previewRestore: ['viewer', (scene) => onPlan({ revision: revision() })(scene)],
  restoreRevision: ['member', (scene) => onPlan({ revision: revision() })(scene)],
}

export const commandCases: CommandCases = {
  requestReview: (_, team) => [makePlan(), { type: 'requestReview', reviewerIds: [team.admin.id] }],
  withdrawReviewRequest() {
    const plan = after(makePlan(), { type: 'requestReview', reviewerIds: [TEAMMATE.id] })
    return [plan, { type: 'withdrawReviewRequest', requestId: plan.reviewing.requests[0]!.id }]
  },
  review: () => [makePlan(), { type: 'review', verdict: 'approved', seen: seenOf(makePlan()) }],
  signOff: () => [awaitingSignOff(), { type: 'signOff', seen: seenOf(awaitingSignOff()) }],
  askForSignOffAgain: () => [
    reviewed(awaitingSignOff(), 'changes', { policy: { signOff: 'always' } }),
    { type: 'askForSignOffAgain' },
  ],
}
