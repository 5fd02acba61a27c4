import type { Plan } from '@/lib/engine/plan/plan'
import { LEARNING, relatedTo, REQUIREMENTS, withScope } from '@/lib/engine/discover/testing/scopes'
import { after, makePlan } from '@/lib/engine/testing/make-plan'
import { inWorkspace, type CommandCases, type OperationCases } from '@/lib/server/core/testing/case'

const paths: [string, string] = [REQUIREMENTS[0].path, REQUIREMENTS[1].path]
const flag = { type: 'flagConflict', paths, reason: 'They name different limits.' } as const
const save = { type: 'saveLearning', learning: LEARNING } as const

export const operationCases: OperationCases = {
  readSearchProvider: ['viewer', inWorkspace()],
  chooseRelatedPlan: [
    'member',
    async ({ addPlan }) => {
      const earlier: Plan = { ...makePlan(), key: '2027-01-03-001' }
      await addPlan(earlier)
      const related = relatedTo(earlier)
      return { planId: await addPlan(withScope({ relatedPlans: [related] })), file: related.file, action: 'archive' }
    },
  ],
}

export const commandCases: CommandCases = {
  answerDomain: () => [withScope({ domain: 'non-software' }), { type: 'answerDomain', answer: 'go-on' }],
  flagConflict: () => [withScope({ requirements: REQUIREMENTS }), flag],
  settleConflict: () => [
    after(withScope({ requirements: REQUIREMENTS }), flag),
    { type: 'settleConflict', paths, decision: 'The first holds.' },
  ],
  searchWeb: () => [makePlan('define'), { type: 'searchWeb', area: 'security', query: 'rate limiting' }],
  saveLearning: () => [makePlan('define'), save],
  removeLearning() {
    const plan = after(makePlan('define'), save)
    return [plan, { type: 'removeLearning', learningId: plan.savedLearnings[0].id }]
  },
  dismissWarning() {
    const plan = after({ ...makePlan('discover'), mode: 'fast' as never }, { type: 'runGate', gate: 'discover' })
    return [plan, { type: 'dismissWarning', trigger: plan.faults.warnings[0].trigger }]
  },
}
