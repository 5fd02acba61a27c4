import { decisionLabel, type ProposedDecision } from '@/lib/engine/engineering/engineering'
import { setField } from '@/lib/engine/plan/edit-commands'
import { personActing, record, type Turn } from '@/lib/engine/plan/turn'
import { requireDesign, unitHandlers } from '@/lib/engine/plan/unit-commands'
import { refuse } from '@/lib/engine/refusal'
import type { Change, Suggestion, ProposedUnit } from './suggestion'
import { standingDecision } from './suggestion-text'

/** A person takes up what a model proposed. The suggestion is the server's own copy, so nobody can forge the mark. */
export interface SuggestionAccepted {
  type: 'suggestionAccepted'
  change: Exclude<Change, { kind: 'critique' }>
  checks: Suggestion['checks']
  model: string
  /** The person's answer to a question. */
  answer: string
  /** Units that were accepted earlier, and were proposed as depending on this one. */
  neededBy: string[]
}

function putUnit(turn: Turn, { id, dependsOn, criteria, ...plain }: ProposedUnit, neededBy: string[]): void {
  unitHandlers.addUnit(turn, { type: 'addUnit', unitId: id })
  const { units } = requireDesign(turn)
  const earlier = units.find((unit) => unit.id === id)?.criteria ?? []
  const fields = {
    ...plain,
    dependsOn: dependsOn.map((each) => each.id).filter((other) => units.some((unit) => unit.id === other)),
    // Tasks and comments hang on a criterion's id.
    criteria: criteria.map((text) => earlier.find((each) => each.text === text) ?? { id: turn.newId(), text }),
  }
  for (const [name, value] of Object.entries(fields)) setField(turn, `unit.${id}.${name}`, value)
  for (const other of units.filter((unit) => neededBy.includes(unit.id))) {
    setField(turn, `unit.${other.id}.dependsOn`, [...new Set([...other.dependsOn, id])])
  }
}

/** It takes the place of the undecided one on its matter, and waits for approval like any other. */
function putDecision(
  turn: Turn,
  { matter, choice, reason, consequences, alternatives }: Extract<Change, { kind: 'recommendation' }>,
  { checks, model }: SuggestionAccepted,
): void {
  const engineering = turn.plan.engineering ?? refuse('conflict', 'Switch to engineering mode first.')
  const before = standingDecision(turn.plan, matter)
  const citations = checks.flatMap(({ citation }) => citation ?? [])
  const refuted = checks.filter(({ holds }) => !holds).map(({ subject }) => subject)
  const decision: ProposedDecision = {
    matter,
    option: `model:${choice}`,
    context: `Proposed by the model ${model}.${refuted.length > 0 ? ` The repository does not bear out: ${refuted.join(', ')}.` : ''}`,
    choice,
    reason,
    consequences,
    alternatives: alternatives.map((other) => ({ ...other, choice: other.name, overEngineered: false })),
    confidence: citations.length > 0 && refuted.length === 0 ? 'MEDIUM' : 'LOW',
    confidenceReason: 'A model wrote it. Only its paths and citations were checked.',
    overEngineering: null,
    citations,
    number: before?.number ?? engineering.nextNumber++,
    version: before ? before.version + 1 : 0,
    editedBy: personActing(turn),
    verdict: null,
  }
  engineering.decisions = [...engineering.decisions.filter((each) => each !== before), decision].toSorted(
    (a, b) => a.number - b.number,
  )
  record(turn, 'decision.edited', `put up ${decisionLabel(decision)} for approval`, {
    number: decision.number,
    before: before ? { choice: before.choice, reason: before.reason, consequences: before.consequences } : null,
    after: { choice, reason, consequences },
  })
}

function makeChange(turn: Turn, accepted: SuggestionAccepted): void {
  const { change, answer, model, neededBy } = accepted
  switch (change.kind) {
    case 'question': {
      const entry = `**${change.question}** (asked by the model ${model})\n${answer.trim() || 'Still open.'}`
      const text = [turn.plan.scope?.additionalContext.trim(), entry].filter(Boolean).join('\n\n')
      setField(turn, 'scope.additionalContext', text, 'added a follow-up question to the Scope')
      break
    }
    case 'text':
      setField(turn, `design.${change.field}`, change.text)
      break
    case 'alternative': {
      const { name, tradeOff } = change
      const { alternatives } = requireDesign(turn)
      const same = alternatives.find((each) => each.name === name)
      const value = same
        ? alternatives.map((each) => (each === same ? { ...same, tradeOff } : each))
        : [...alternatives, { id: turn.newId(), name, tradeOff }]
      setField(turn, 'design.alternatives', value)
      break
    }
    case 'unit':
      putUnit(turn, change.unit, neededBy)
      break
    case 'removal':
      unitHandlers.removeUnit(turn, { type: 'removeUnit', unitId: change.unitId })
      break
    case 'recommendation':
      putDecision(turn, change, accepted)
      break
  }
}

export function suggestionAccepted(turn: Turn, accepted: SuggestionAccepted): void {
  personActing(turn)
  const { model } = accepted
  const from = turn.events.length
  makeChange(turn, accepted)
  for (const event of turn.events.slice(from)) {
    event.summary += `, as the model ${model} proposed`
    event.details = { ...event.details, model }
  }
}
