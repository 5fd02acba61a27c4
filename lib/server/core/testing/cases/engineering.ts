import { approve, seen, withProposal } from '@/lib/engine/engineering/testing/proposal'
import type { CommandCases } from '@/lib/server/core/testing/case'

const first = { number: 1, version: 0 }

export const commandCases: CommandCases = {
  recommendAgain: () => [withProposal(), { type: 'recommendAgain' }],
  approveDecision: () => [withProposal(), { type: 'approveDecision', ...first }],
  rejectDecision: () => [withProposal(), { type: 'rejectDecision', ...first, reason: 'Too dear.' }],
  editDecision: () => [
    withProposal(),
    { type: 'editDecision', ...first, choice: 'Use SQLite.', reason: 'It is free.', consequences: '' },
  ],
  reopenDecision() {
    const plan = approve(withProposal(), 1)
    return [plan, { type: 'reopenDecision', ...seen(plan, 1) }]
  },
}
