import { titleOf, withoutOpening } from '@/lib/engine/assessment/title'
import { wantedChange } from '@/lib/engine/interview/wanted-change'
import { isBlank } from '@/lib/engine/limits'
import type { Plan } from '@/lib/engine/plan/plan'
import { askIndexOf } from './ask'
import { ADDING, isFaultReport } from './criteria'
import { readInstruction, type Instruction } from './instruction'
import { readRequest } from './read-request'
import { stateRequest } from './state-request'
import { answersOnly, surveyOf, type Survey } from './survey'

const OPENING_STATEMENTS = 5

/** The change that is asked for, as the Scope now has it. */
export interface Brief {
  title: string
  /** The first sentence, taken apart, when it is an instruction. */
  instruction: Instruction | null
  kind: 'fix' | 'addition' | 'change'
  /** What to search the repository for, code and traces included. */
  query: string
  /** Its sentences alone. */
  prose: string
  criteria: string[]
  /** How to reproduce a fault. */
  steps: string[]
  survey: Survey | null
}

export function briefOf(plan: Pick<Plan, 'request' | 'scope'> & Partial<Pick<Plan, 'interview'>>): Brief {
  const { request, scope } = plan
  const wanted = wantedChange(plan)
  const drafted = stateRequest(request)
  const { problem, additionalContext, intendedBehavior } = scope ?? drafted
  const written = scope?.successCriteria.map(({ text }) => text.trim()).filter((text) => !isBlank(text)) ?? []

  // Drafted wording repeats the request, so only what people changed is added to the search.
  const isUntouched = problem === drafted.problem && additionalContext === drafted.additionalContext
  const survey = surveyOf(plan)
  const context = survey ? answersOnly(additionalContext) : additionalContext
  const account = isUntouched || isBlank(problem) ? request : `${wanted ?? problem}\n\n${context}`
  const added = [intendedBehavior, ...written].filter(
    (text) => text !== drafted.intendedBehavior && (account !== request || !drafted.criteria.includes(text)),
  )
  const statements = readRequest(account)
  const headline = statements[askIndexOf(statements)]?.text ?? ''
  const instruction = readInstruction(withoutOpening(headline))
  const isFix = wanted ? isFaultReport(readRequest(wanted), wanted) : isFaultReport(statements, account)
  // Further down, a fault report is mostly setting and pasted output, which say little about the change.
  const telling = statements.filter(({ section }, index) =>
    isFix
      ? section === 'expected' || section === 'criteria' || (section === 'body' && index < OPENING_STATEMENTS)
      : section !== 'aside',
  )
  const isAddition = ADDING.test(instruction?.verb ?? '')
  const criteria = written.length > 0 ? written : stateRequest(account).criteria

  return {
    title: titleOf(headline || account),
    instruction,
    kind: isFix ? 'fix' : isAddition && !instruction?.negated ? 'addition' : 'change',
    query: [account, ...added].join('\n').trim(),
    prose: [...telling.map(({ text }) => text), ...added].join('\n'),
    criteria: [...new Set([...(survey?.flows.map(({ criterion }) => criterion) ?? []), ...criteria])],
    steps: statements.filter(({ section, listed }) => section === 'steps' && listed).map(({ text }) => text),
    survey,
  }
}
