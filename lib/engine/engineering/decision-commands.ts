import { z } from 'zod'
import { isAsDrafted, saysNothing } from '@/lib/engine/interview/scope-lacks'
import { LIMITS, requiredText, typedText } from '@/lib/engine/limits'
import { requestDraft } from '@/lib/engine/plan/drafts'
import { setField } from '@/lib/engine/plan/edit-commands'
import { personActing, record, type Handlers, type Turn } from '@/lib/engine/plan/turn'
import { refuse } from '@/lib/engine/refusal'
import { CATALOGUE } from './catalogue/catalogue'
import { decisionLabel, statusOf, type OtherWay, type ProposedDecision } from './engineering'
import { requestAdvice } from './start'

const LONGEST_REASON = 5_000
const CRITERIA = 'scope.successCriteria'

/** The decision as the person saw it. */
const seen = { number: z.int().min(1), version: z.int().min(0) }

export const decisionCommandSchemas = [
  z.object({ type: z.literal('recommendAgain') }),
  z.object({ type: z.literal('approveDecision'), ...seen }),
  z.object({ type: z.literal('rejectDecision'), ...seen, reason: requiredText('A reason', LONGEST_REASON) }),
  z.object({
    type: z.literal('editDecision'),
    ...seen,
    choice: requiredText('A choice', LIMITS.lineCharacters),
    reason: requiredText('A reason', LONGEST_REASON),
    consequences: typedText('The consequences', LONGEST_REASON),
  }),
  z.object({ type: z.literal('reopenDecision'), ...seen }),
] as const

/** The decision that a person is about to change, if it is still as they saw it. */
function take(
  turn: Turn,
  { number, version }: { number: number; version: number },
  isDecided: boolean,
): ProposedDecision {
  if (turn.viaToken) refuse('forbidden', 'A token cannot decide for a person. Do it in the browser.')
  const label = decisionLabel({ number })
  const decision =
    turn.plan.engineering?.decisions.find((each) => each.number === number) ??
    refuse('not_found', `${label} is no longer in the proposal.`)
  if (decision.verdict && !isDecided) {
    refuse('stale', `${decision.verdict.by.name} has already ${statusOf(decision)} ${label}. Reopen it to change that.`)
  }
  if (decision.version !== version) refuse('stale', `${label} has changed since you opened it. Read it again first.`)
  if (!decision.verdict && isDecided) refuse('conflict', `${label} has not been decided yet.`)
  decision.version++
  return decision
}

function asAlternative({ option, choice, reason, consequences }: ProposedDecision): OtherWay {
  const name = CATALOGUE.find(({ id }) => id === option)?.name ?? 'What was first recommended'
  return { name, choice, gain: reason, cost: consequences, overEngineered: false }
}

function setCriterion(turn: Turn, decision: ProposedDecision, isApproved: boolean): void {
  if (decision.matter !== 'success-criteria') return
  const { successCriteria } =
    turn.plan.scope ?? refuse('conflict', 'There is no Scope to hold this criterion yet. Wait for its draft.')
  const id = decisionLabel(decision)
  const isPlaceholder = (text: string): boolean => isAsDrafted(turn.plan, CRITERIA) && saysNothing(text)
  const others = successCriteria.filter(
    (each) => each.id !== id && each.text !== decision.choice && !isPlaceholder(each.text),
  )
  setField(
    turn,
    CRITERIA,
    isApproved ? [...others, { id, text: decision.choice }] : successCriteria.filter((each) => each.id !== id),
    isApproved ? `added ${id} to the success criteria` : `took ${id} out of the success criteria`,
  )
}

/** A choice that is not in the repository yet is something to build, so a Design that came before it lacks it. */
function proposeDesign(turn: Turn, { matter, citations }: ProposedDecision): void {
  const isDrafted = turn.plan.design !== null || turn.plan.drafting.design.jobId !== null
  if (isDrafted && matter !== 'success-criteria' && citations.length === 0) requestDraft(turn, 'design')
}

export const decisionHandlers: Handlers<typeof decisionCommandSchemas> = {
  recommendAgain(turn) {
    requestAdvice(
      turn,
      turn.plan.engineering ?? refuse('conflict', 'Switch to engineering mode from the interview first.'),
    )
    record(turn, 'engineering.requested', 'asked for new recommendations')
  },

  approveDecision(turn, command) {
    const decision = take(turn, command, false)
    const { number, matter, choice } = decision
    const rival = turn.plan.engineering?.decisions.find((each) => each.matter === matter && each.verdict?.approved)
    if (rival) refuse('conflict', `${decisionLabel(rival)} already settles this. Reopen it first.`)
    decision.verdict = { approved: true, by: personActing(turn), at: turn.now, reason: '' }
    record(turn, 'decision.approved', `approved ${decisionLabel(decision)}`, { number, choice })
    setCriterion(turn, decision, true)
    proposeDesign(turn, decision)
  },

  rejectDecision(turn, command) {
    const decision = take(turn, command, false)
    const { number, reason } = command
    decision.verdict = { approved: false, by: personActing(turn), at: turn.now, reason }
    record(turn, 'decision.rejected', `rejected ${decisionLabel(decision)}`, {
      number,
      choice: decision.choice,
      reason,
    })
  },

  editDecision(turn, command) {
    const decision = take(turn, command, false)
    const before = { choice: decision.choice, reason: decision.reason, consequences: decision.consequences }
    const after = { choice: command.choice, reason: command.reason, consequences: command.consequences }
    if (!decision.editedBy) decision.alternatives = [asAlternative(decision), ...decision.alternatives]
    Object.assign(decision, after, { editedBy: personActing(turn) })
    record(turn, 'decision.edited', `edited ${decisionLabel(decision)}`, { number: decision.number, before, after })
  },

  reopenDecision(turn, command) {
    const decision = take(turn, command, true)
    const { number, verdict: before } = decision
    decision.verdict = null
    record(turn, 'decision.reopened', `reopened ${decisionLabel(decision)}`, { number, before })
    if (before?.approved) setCriterion(turn, decision, false)
  },
}
