import type { CommandInput } from '@/lib/engine/plan/decide'
import { after, makePlan } from '@/lib/engine/testing/make-plan'
import type { CommandCases } from '@/lib/server/core/testing/case'

function surveyed(...commands: CommandInput[]) {
  return commands.reduce((plan, command) => after(plan, command), after(makePlan('discover'), { type: 'startSurvey' }))
}

const PITCH = ['name', 'oneLine', 'problem', 'audience', 'success', 'team', 'hasBackend']

export const commandCases: CommandCases = {
  startSurvey: () => [makePlan('discover'), { type: 'startSurvey' }],
  answerQuestion: () => [surveyed(), { type: 'answerQuestion', questionId: 'name', text: 'Exports' }],
  deferQuestion: () => [surveyed(), { type: 'deferQuestion', questionId: 'name', as: 'skipped' }],
  handQuestion: (member) => [surveyed(), { type: 'handQuestion', questionId: 'name', to: member.id }],
  confirmSection: () => [
    surveyed(...PITCH.map((questionId) => ({ type: 'deferQuestion', questionId, as: 'engineering' }) as const)),
    { type: 'confirmSection', section: 'pitch' },
  ],
  replyToOffer: () => [
    surveyed({ type: 'answerQuestion', questionId: 'name', text: 'No idea' }),
    { type: 'replyToOffer', questionId: 'name', reply: '2' },
  ],
  switchToEngineering: () => [surveyed(), { type: 'switchToEngineering' }],
  stopInterview: () => [surveyed(), { type: 'stopInterview' }],
  resumeInterview: () => [surveyed({ type: 'stopInterview' }), { type: 'resumeInterview' }],
}
