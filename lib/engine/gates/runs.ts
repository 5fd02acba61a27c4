import { keepCitations, type FoundCitation } from '@/lib/engine/plan/drift'
import { record, recordAutomatic, type Turn } from '@/lib/engine/plan/turn'
import type { Conventions } from '@/lib/engine/tasks/conventions'
import { CONFIDENCE_NAMES, GATE_RULES, type ActiveRun, type GateId, type Verdict } from './gate'
import { stoodAt, voidJustifications } from './reopen'
import { blockOf } from './standing'
import { subjectHash } from './subject'

export function startRun(turn: Turn, gate: GateId): void {
  const { plan } = turn
  const state = plan.gates[gate]
  const tier = plan.pace === 'speed' ? 'light' : GATE_RULES[gate].tier
  const run: ActiveRun = { id: turn.newId(), tier, step: 'queued', since: turn.now }
  plan.gates[gate] = {
    status: 'running',
    hash: subjectHash(plan, gate),
    run,
    last: state.last,
    was: stoodAt(state),
    skip: null,
  }
  plan.checkpoint = null
  turn.jobs.push({ name: 'run-gate', gate, runId: run.id })
  record(turn, 'gate.started', `started the ${GATE_RULES[gate].name}`, { gate, tier, runId: run.id })
}

export interface RunProgressed {
  type: 'runProgressed'
  gate: GateId
  runId: string
  step: ActiveRun['step']
}

export function runProgressed(turn: Turn, { gate, runId, step }: RunProgressed): void {
  const state = turn.plan.gates[gate]
  if (state.run?.id === runId && state.run.step !== step) state.run = { ...state.run, step, since: turn.now }
}

export interface RunFinished {
  type: 'runFinished'
  gate: GateId
  runId: string
  evidence: { verdict: Verdict }
  citations: FoundCitation[]
  conventions?: Conventions
}

/** A run that was cancelled, skipped or outdated meanwhile is no longer the gate's, and is discarded. */
export function runFinished(
  turn: Turn,
  { gate, runId, evidence: { verdict }, citations, conventions }: RunFinished,
): void {
  const { plan } = turn
  const state = plan.gates[gate]
  if (state.run?.id !== runId) return
  plan.gates[gate] = {
    ...state,
    status: 'checked',
    run: null,
    was: null,
    last: { ...verdict, runId, tier: state.run.tier, finishedAt: turn.now },
  }
  keepCitations(turn, citations)
  if (conventions) plan.conventions = conventions
  const block = blockOf(plan, gate, turn.policy)
  recordAutomatic(
    turn,
    block ? 'gate.blocked' : 'gate.checked',
    `finished the ${GATE_RULES[gate].name} with ${CONFIDENCE_NAMES[verdict.confidence].toLowerCase()}${block ? `, which blocks the plan. ${block}` : ''}`,
    { gate, runId, ...verdict },
  )
  if (!block) voidJustifications(turn, 'the check has passed', (candidate) => candidate.gate === gate)
}
