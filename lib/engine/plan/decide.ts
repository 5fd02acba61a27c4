import { z } from 'zod'
import { gateCommandSchemas, gateHandlers } from '@/lib/engine/gates/gate-commands'
import { justificationCommandSchemas, justificationHandlers } from '@/lib/engine/gates/justification-commands'
import { reopenOutdatedGates } from '@/lib/engine/gates/reopen'
import { runFinished, runProgressed, type RunFinished, type RunProgressed } from '@/lib/engine/gates/runs'
import { refuse, Refused, type Result } from '@/lib/engine/refusal'
import { taskCommandSchemas, taskHandlers } from '@/lib/engine/tasks/task-commands'
import { advanceCommandSchemas, advanceHandlers, proceed } from './advance'
import { draftCommandSchemas, drafted, draftFailed, draftHandlers, type Drafted, type DraftFailed } from './drafts'
import { citationsChecked, driftCommandSchemas, driftHandlers, type CitationsChecked } from './drift'
import { editCommandSchemas, editHandlers } from './edit-commands'
import { endingCommandSchemas, endingHandlers } from './ending-commands'
import { judgementCommandSchemas, judgementHandlers } from './judgement-commands'
import { escalateIfNeeded, paceCommandSchemas, paceHandlers } from './pace'
import type { Plan } from './plan'
import type { Circumstances, Decision, Turn } from './turn'
import { unitCommandSchemas, unitHandlers } from './unit-commands'

/** What a person can ask of a plan. */
export const commandSchema = z.discriminatedUnion('type', [
  ...editCommandSchemas,
  ...unitCommandSchemas,
  ...judgementCommandSchemas,
  ...draftCommandSchemas,
  ...advanceCommandSchemas,
  ...paceCommandSchemas,
  ...gateCommandSchemas,
  ...justificationCommandSchemas,
  ...taskCommandSchemas,
  ...driftCommandSchemas,
  ...endingCommandSchemas,
])
export type Command = z.output<typeof commandSchema>
export type CommandInput = z.input<typeof commandSchema>

/** What the worker tells a plan. No request can carry one, so nobody can report their own gate as passed. */
export type Report = Drafted | DraftFailed | RunProgressed | RunFinished | CitationsChecked

type Input = Command | Report
type InputOf = { [Each in Input as Each['type']]: Each }

const HANDLERS: { [Type in keyof InputOf]: (turn: Turn, input: InputOf[Type]) => void } = {
  ...editHandlers,
  ...unitHandlers,
  ...judgementHandlers,
  ...draftHandlers,
  ...advanceHandlers,
  ...paceHandlers,
  ...gateHandlers,
  ...justificationHandlers,
  ...taskHandlers,
  ...driftHandlers,
  ...endingHandlers,
  drafted,
  draftFailed,
  runProgressed,
  runFinished,
  citationsChecked,
}

function handle<Type extends keyof InputOf>(turn: Turn, type: Type, input: InputOf[Type]): void {
  HANDLERS[type](turn, input)
}

/** What follows from a command or a report, or why it is refused. The plan that is passed in stays as it was. */
export function decide(before: Plan, input: Input, circumstances: Circumstances): Result<Decision> {
  const turn: Turn = { ...circumstances, plan: structuredClone(before), events: [], jobs: [] }
  const { plan, actor, events, jobs } = turn
  try {
    if (actor && plan.status !== 'open' && input.type !== 'reopen') {
      refuse('conflict', `This plan is ${plan.status}. Reopen it to change it.`)
    }
    handle(turn, input.type, input)
    reopenOutdatedGates(turn)
    escalateIfNeeded(turn)
    proceed(turn)
  } catch (error) {
    if (error instanceof Refused) return { ok: false, refusal: error.refusal }
    throw error
  }
  if (events.length > 0) {
    plan.updatedAt = turn.now
    if (actor && !plan.people.some(({ id }) => id === actor.id)) plan.people.push(actor)
  }
  return { ok: true, value: { plan, events, jobs } }
}
