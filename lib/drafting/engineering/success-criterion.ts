import { quoteOf } from '@/lib/engine/engineering/cues'
import type { Recommendation } from '@/lib/engine/engineering/engineering'
import type { Answer } from '@/lib/engine/interview/interview'
import { isVague, saysNothing } from '@/lib/engine/interview/scope-lacks'
import type { Topic } from '@/lib/engine/interview/topics'
import type { Plan } from '@/lib/engine/plan/plan'
import { lowerFirst, withoutStop } from '@/lib/text/wording'
import { openQuestions, replyTo } from './open-areas'
import type { Situation } from './situation'

const quoted = (text: string): string => `“${withoutStop(quoteOf(text))}”`

/** Why a success criterion is wanted. Null when there is one that could be checked. */
export function whyCriterionOpen({ scope }: Plan, situation: Situation): string | null {
  const open = openQuestions(situation).find(({ topic }) => topic === 'success')
  if (open) return replyTo(open)
  if (situation.deferred.some(({ topic }) => topic === 'success')) return null
  const criteria = scope?.successCriteria.map(({ text }) => text) ?? []
  const answered = situation.answers.filter(({ topic }) => topic === 'success').map(({ text }) => text)
  return [...criteria, ...answered].every(saysNothing)
    ? 'The Scope has no success criterion that someone could check.'
    : null
}

/** A criterion made of the person's own words, with no target that they did not give. Null when there are none to use. */
export function successCriterion(
  context: string,
  { request }: Plan,
  { answers, rejected }: Situation,
): Recommendation | null {
  const said = (topic: Topic): Answer | undefined =>
    answers.find(
      (each) =>
        each.topic === topic && each.certainty !== 'unknown' && each.citations.length === 0 && !isVague(each.text),
    )
  const outcome = said('flowResponse')
  const purpose = (said('behavior') ?? said('oneLine'))?.text ?? (isVague(request) ? null : request)
  const problem = said('problem')
  const candidates = [
    outcome?.subject && {
      option: 'flow',
      name: 'Watch one flow',
      choice: `Someone new to it completes ${quoted(lowerFirst(outcome.subject))} without help, and the result is ${quoted(lowerFirst(outcome.text))}`,
      gain: 'It is the first flow that you described, and can be checked before release by watching one person.',
      cost: 'It shows that the product works, not that people want it.',
    },
    purpose && {
      option: 'purpose',
      name: 'Watch someone try it',
      choice: `Someone new to it tries it without help, and it does what was asked: ${quoted(purpose)}`,
      gain: 'It is your own description, and can be checked before release by watching one person.',
      cost: 'It shows that the product works, not that people want it.',
    },
    problem && {
      option: 'problem',
      name: 'Count the problem, before and after',
      choice: `Counted before and after the release, this happens less often: ${quoted(problem.text)}`,
      gain: 'It measures the very thing that you want to be rid of.',
      cost: 'Someone has to count it now, and the result comes only after the release.',
    },
  ].flatMap((each) => each || [])
  const best = candidates.find(({ option }) => !rejected.some((each) => each.option === option))
  if (!best) return null
  const others = [
    ...candidates.filter((each) => each !== best && each.option === 'problem'),
    {
      name: 'Count how many people use it',
      gain: 'It shows whether people want it.',
      cost: 'You would have to name the number, and wait for it.',
    },
    {
      name: 'Ask the people who use it',
      gain: 'It tells you why it helps or does not.',
      cost: 'People are polite, so it is a weak test.',
    },
  ]
  return {
    matter: 'success-criteria',
    option: best.option,
    context,
    choice: best.choice,
    reason: best.gain,
    consequences: `${best.cost} Once approved, it is one of the Scope’s success criteria.`,
    alternatives: others
      .slice(0, 2)
      .map(({ name, gain, cost }) => ({ name, choice: name, gain, cost, overEngineered: false })),
    confidence: 'LOW',
    confidenceReason: 'It is put together from your words, and only you can say what success is.',
    overEngineering: null,
    citations: [],
  }
}
