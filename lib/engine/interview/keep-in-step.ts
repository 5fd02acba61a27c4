import { distance } from 'fastest-levenshtein'
import type { Plan } from '@/lib/engine/plan/plan'
import type { Asked, Interview } from './interview'
import { openQuestionIn } from './interview-step'
import { questionsOf } from './questions'

const TYPO_DISTANCE = 2

function isRespelling(before: string, after: string): boolean {
  const [a, b] = [before.toLowerCase(), after.toLowerCase()]
  return a.includes(b) || b.includes(a) || distance(a, b) <= Math.min(TYPO_DISTANCE, a.length / 3)
}

/** After a change to the answers: each follows its question, and a section with a question open is no longer confirmed. */
export function keepInStep(plan: Plan, interview: Interview): void {
  const all = [...interview.answers, ...interview.setAside]
  // An answer that returns can close a gap question, so the questions are worked out again after it has.
  const place = (): Asked[] => {
    const questions = questionsOf(plan)
    const taken = new Set([...all, ...interview.deferred].map(({ questionId }) => questionId))
    const questionOf = (old: Asked): Asked | undefined =>
      questions.find(({ questionId }) => questionId === old.questionId) ??
      questions.find(
        ({ questionId, topic, subject }) =>
          topic === old.topic && subject && old.subject && isRespelling(old.subject, subject) && !taken.has(questionId),
      )
    const follow = (old: Asked): boolean => {
      const question = questionOf(old)
      if (question) taken.add(Object.assign(old, question).questionId)
      return question !== undefined
    }
    interview.answers = all.filter(follow)
    interview.setAside = all.filter((answer) => !interview.answers.includes(answer))
    interview.deferred = interview.deferred.filter(follow)
    return questions
  }
  place()
  const questions = place()
  interview.confirmed = interview.confirmed.filter((section) => !openQuestionIn(interview, questions, section))
}
