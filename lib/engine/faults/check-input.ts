import { GATES, type GateId } from '@/lib/engine/gates/gate'
import { makeDue, voidJustifications } from '@/lib/engine/gates/reopen'
import { gatesInReach } from '@/lib/engine/gates/standing'
import { requestDraft } from '@/lib/engine/plan/drafts'
import { modeSchema } from '@/lib/engine/plan/fields'
import { ARTIFACT_NAMES, ARTIFACT_OF, PHASE_NAMES } from '@/lib/engine/plan/phases'
import type { Plan } from '@/lib/engine/plan/plan'
import { recordAutomatic, type Turn } from '@/lib/engine/plan/turn'
import { artifactProblem, type ArtifactProblem } from './artifact-problem'
import { stopPhase, takeRetry, warn } from './recover'

/** The commands that build on the plan's artifacts. */
const BUILDING = new Set(['advance', 'runGate', 'skipGate', 'decideJustification', 'draftAgain', 'createTasks'])

function checkMode(turn: Turn): void {
  const { plan } = turn
  const stored: unknown = plan.mode
  if (modeSchema.safeParse(stored).success) return
  plan.mode = 'smart'
  warn(turn, {
    phase: plan.phase,
    step: 'read when to pause',
    kind: 'mode',
    trigger:
      typeof stored === 'string'
        ? `“${stored}” is not a setting for when to pause.`
        : 'The plan does not say when to pause.',
    recovery: 'It pauses when something needs a look.',
    suggestion: 'Choose another in the plan’s menu if you prefer it.',
  })
}

function problemIn(plan: Plan, phase: GateId): ArtifactProblem | null {
  const kind = ARTIFACT_OF[phase]
  const { jobId, failure } = plan.drafting[kind]
  const isAwaited = phase === plan.phase && (jobId !== null || failure !== null)
  const isDue = gatesInReach(plan).includes(phase) && !isAwaited
  return plan[kind] === null && !isDue ? null : artifactProblem(kind, plan[kind])
}

function goBack(turn: Turn, phase: GateId): void {
  const { plan } = turn
  const later = GATES.slice(GATES.indexOf(phase))
  for (const gate of later) {
    if (plan.gates[gate].status !== 'pending') makeDue(turn, gate, 'reset')
    plan.drafting[ARTIFACT_OF[gate]].jobId = null
  }
  voidJustifications(turn, 'its check was reset', ({ gate }) => later.includes(gate))
  plan.phase = phase
  plan.advancing = false
}

/**
 * Whether a command may go ahead on the plan as it is stored. If not, the plan is back in the phase that made the bad
 * artifact, which is either redone or stopped.
 */
export function checkInput(turn: Turn, command: string): boolean {
  const { plan } = turn
  if (!BUILDING.has(command)) return true
  checkMode(turn)
  const bad = GATES.flatMap((phase) => {
    const problem = problemIn(plan, phase)
    return problem ? { phase, problem } : []
  })
  for (const { phase } of bad) {
    const kind = ARTIFACT_OF[phase]
    const before: unknown = plan[kind]
    plan[kind] = null
    if (before)
      recordAutomatic(turn, 'draft.set-aside', `set a damaged ${ARTIFACT_NAMES[kind]} aside`, { kind, before })
  }
  const first = bad.find(({ phase }) => gatesInReach(plan).includes(phase))
  if (!first) return true

  const { phase } = first
  const { mayRedo, ...problem } = first.problem
  goBack(turn, phase)
  if (mayRedo && takeRetry(turn, phase, problem.trigger)) {
    const recovery = `The plan went back to ${PHASE_NAMES[phase]} to draft it again.`
    warn(turn, { ...problem, phase, recovery, suggestion: 'Read the new draft before you go on.' })
    requestDraft(turn, ARTIFACT_OF[phase])
  } else {
    stopPhase(turn, phase, problem)
  }
  return false
}

/** The plan as it was, less the damaged artifacts that `checkInput` took from it, which cannot be compared with. */
export function withoutSetAside(before: Plan, checked: Plan): Plan {
  const intact = { ...before }
  for (const kind of Object.values(ARTIFACT_OF)) if (checked[kind] === null) intact[kind] = null
  return intact
}
