import type { Scope } from '@/lib/engine/artifacts/scope'
import { capitalised, shortened } from '@/lib/text/wording'
import { LIMITS } from '@/lib/engine/limits'
import { setField } from '@/lib/engine/plan/edit-commands'
import type { Plan } from '@/lib/engine/plan/plan'
import type { Turn } from '@/lib/engine/plan/turn'
import type { Asked, Interview } from './interview'
import { linesOf, statementsOf } from './listed-items'
import { answerTo, deferralOf, knownText, questionsOf } from './questions'
import { isAsDrafted, saysNothing, SCOPE_FIELD_OF, type ScopeTopic } from './scope-lacks'
import { TOPIC_NAMES, type Topic } from './topics'

const CONTEXT = 'scope.additionalContext'
/** One very long answer must not crowd the others out. The interview itself keeps it whole. */
const ANSWER_CHARACTERS = 5_000
const SUMMARY = 'brought the Scope up to date with the interview'

export function labelOf({ topic, subject }: Asked): string {
  return subject === null ? TOPIC_NAMES[topic] : `${subject}: ${TOPIC_NAMES[topic].toLowerCase()}`
}

function onOneLine(text: string): string {
  return shortened(linesOf(text).join('; '), ANSWER_CHARACTERS)
}

function behaviorOf(plan: Plan, interview: Interview): string | null {
  const headline = knownText(interview, 'behavior') ?? knownText(interview, 'oneLine')
  const outcomes = questionsOf(plan).flatMap(({ topic, subject, questionId }) => {
    const text = topic === 'flowResponse' ? knownText(interview, questionId) : null
    return text === null ? [] : [`- ${subject ?? ''}: ${onOneLine(text)}`]
  })
  const text = [headline, outcomes.join('\n')].filter(Boolean).join('\n\n')
  return text === '' ? null : shortened(text, LIMITS.textCharacters)
}

/** The answers that no other field of the Scope holds whole, then what is still open. */
function contextOf(plan: Plan, interview: Interview, scope: Scope): string {
  const known: string[] = []
  const open: string[] = []
  for (const asked of questionsOf(plan)) {
    const answer = answerTo(interview, asked.questionId)
    const deferred = deferralOf(interview, asked.questionId)
    if (answer && answer.certainty !== 'unknown' && !answer.knownPart) {
      const isHeld =
        asked.topic === 'success' ||
        (['problem', 'behavior', 'oneLine', 'flowResponse'].includes(asked.topic) &&
          `${scope.problem}\n${scope.intendedBehavior}`.includes(answer.text))
      if (!isHeld) known.push(`- ${labelOf(asked)} — ${onOneLine(answer.text)}`)
    } else if (answer) open.push(`- ${labelOf(asked)} — “${onOneLine(answer.text)}”`)
    else if (deferred && deferred.state !== 'not-applicable') open.push(`- ${labelOf(asked)}`)
  }
  const part = (heading: string, lines: string[]): string[] => (lines.length > 0 ? [heading, lines.join('\n')] : [])
  return [...part('**From the interview**', known), ...part('**Left open in the interview**', open)].join('\n\n')
}

function writeContext(turn: Turn, interview: Interview, scope: Scope): void {
  const block = contextOf(turn.plan, interview, scope)
  const earlier = interview.written[CONTEXT] ?? ''
  const ours = new Set(earlier.split('\n').filter(Boolean))
  // Line by line, so that what a person added or reworded stays, even inside the block.
  const theirs = scope.additionalContext
    .split('\n')
    .filter((line) => !ours.has(line))
    .join('\n')
    .trim()
  // A short request stood as the problem until an answer took its place.
  const request = turn.plan.request.trim()
  const isHeld = scope.problem.includes(request) || scope.intendedBehavior.includes(request)
  const kept = theirs === '' && !isHeld && !saysNothing(request) ? request : theirs
  if (block === earlier && kept === theirs) return
  const room = LIMITS.textCharacters - kept.length - 2
  const fitted = room > 0 ? shortened(block, room) : ''
  interview.written[CONTEXT] = fitted
  setField(turn, CONTEXT, [kept, fitted].filter(Boolean).join('\n\n'), SUMMARY)
}

function writeCriteria(turn: Turn, interview: Interview, { successCriteria }: Scope): void {
  const field = SCOPE_FIELD_OF.success
  const texts = statementsOf(knownText(interview, 'success') ?? '')
    .slice(0, LIMITS.units)
    .map((line) => shortened(capitalised(line), LIMITS.lineCharacters))
  if (texts.length === 0 || texts.join('\n') === interview.written[field]) return
  const ours = interview.written[field]?.split('\n') ?? []
  const others = isAsDrafted(turn.plan, field)
    ? []
    : successCriteria.filter(({ text }) => !ours.includes(text) && !texts.includes(text) && !saysNothing(text))
  const answered = [...new Set(texts)].map(
    (text) => successCriteria.find((each) => each.text === text) ?? { id: turn.newId(), text },
  )
  interview.written[field] = texts.join('\n')
  setField(turn, field, [...answered, ...others], SUMMARY)
}

/** Puts the answers into the Scope. Text that a person typed there gives way only to an answer on that very matter. */
export function writeScope(turn: Turn, answered: Topic | 'all' | null): void {
  const { plan } = turn
  const { interview, scope } = plan
  if (!interview || !scope) return
  if (answered === 'all') interview.written = {}

  const writeText = (topic: ScopeTopic, present: string, text: string | null): void => {
    const field = SCOPE_FIELD_OF[topic]
    const earlier = interview.written[field]
    const isUntouched = earlier === undefined ? isAsDrafted(plan, field) : earlier === present
    if (text === null || !(isUntouched || answered === topic || answered === 'all')) return
    interview.written[field] = text
    setField(turn, field, text, SUMMARY)
  }
  const problem = knownText(interview, 'problem')
  writeText('problem', scope.problem, problem && shortened(problem, LIMITS.problemCharacters))
  writeText('behavior', scope.intendedBehavior, behaviorOf(plan, interview))
  writeCriteria(turn, interview, scope)
  // Each write replaces the plan's Scope with a copy.
  writeContext(turn, interview, plan.scope ?? scope)
}
