import { knownText, surveyQuestions } from '@/lib/engine/interview/questions'
import { isNothing } from '@/lib/engine/interview/replies'
import { TOPIC_NAMES, type Topic } from '@/lib/engine/interview/topics'
import type { Plan } from '@/lib/engine/plan/plan'
import { lowerFirst, sentencesOf, shortened, withoutStop } from '@/lib/text/wording'

/** One of the main things that people do, as the survey walked through it. */
export interface Flow {
  name: string
  criterion: string
  steps: string | null
  response: string | null
  data: string | null
  errors: string | null
}

export interface Survey {
  name: string | null
  flows: Flow[]
}

const BESIDE_THE_CODE: string[] = [TOPIC_NAMES.team, TOPIC_NAMES.hasBackend, TOPIC_NAMES.audience]

/** Null without a survey. A flow that someone has taken out of the Scope is no longer asked for. */
export function surveyOf(plan: Pick<Plan, 'request' | 'scope'> & Partial<Pick<Plan, 'interview'>>): Survey | null {
  const { interview, scope } = plan
  if (!scope || interview?.kind !== 'survey') return null
  const questions = surveyQuestions(interview)
  const answer = (topic: Topic, subject: string | null): string | null => {
    const asked = questions.find((each) => each.topic === topic && each.subject === subject)
    const text = asked && knownText(interview, asked.questionId)
    return text && !isNothing(text) ? text.replace(/\s+/g, ' ') : null
  }
  const flows = questions.flatMap(({ topic, subject: name }): Flow[] => {
    if (topic !== 'flowResponse' || name === null) return []
    const isAnswered = answer(topic, name) !== null
    const line = scope.intendedBehavior.split('\n').find((each) => each.startsWith(`- ${name}: `))
    if (isAnswered ? !line : !scope.additionalContext.includes(name)) return []
    // The Scope has the response as it was last worded.
    const [first] = sentencesOf(line?.slice(`- ${name}: `.length) ?? '')
    const response = first ? shortened(lowerFirst(withoutStop(first)), 500) : null
    return [
      {
        name,
        criterion: response ? `${name}: ${response}` : `“${name}” works from start to end`,
        response,
        steps: answer('flowSteps', name),
        data: answer('flowData', name),
        errors: answer('flowErrors', name),
      },
    ]
  })
  return { name: answer('name', null), flows }
}

/** The Scope's context without the interview's labels and open questions, whose words are not the author's. */
export function answersOnly(context: string): string {
  return context
    .replace(/^\*\*Left open in the interview\*\*\n(?:\n- .*)*|^\*\*From the interview\*\*$/gm, '')
    .replace(/^- (.*?) — (.*)/gm, (_, label: string, answer: string) =>
      BESIDE_THE_CODE.includes(label) ? '' : `- ${answer}`,
    )
}
