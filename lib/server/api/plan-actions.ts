import { z } from 'zod'
import { enforcementOf, GATES, type GateId, type GatePolicy } from '@/lib/engine/gates/gate'
import { firstOpenGate } from '@/lib/engine/gates/standing'
import { questionIdSchema } from '@/lib/engine/interview/question-commands'
import { idSchema, requiredText, typedText } from '@/lib/engine/limits'
import type { Command } from '@/lib/engine/plan/decide'
import { nextStep } from '@/lib/engine/plan/next-step'
import { PHASES, type Plan } from '@/lib/engine/plan/plan'
import { refuse } from '@/lib/engine/refusal'
import { liveTasks, STEP_NAMES, TASK_STATUSES, type Task } from '@/lib/engine/tasks/task'
import { editCommands, editFields } from './plan-edits'

/** Marks the id of a question that offers engineering mode. */
export const OFFER = 'offer:'

export const gateField = z
  .enum(GATES)
  .optional()
  .describe('A gate is named for the phase that it leaves. By default, the first that is not passed.')

export const taskField = z.string().max(200).describe('Such as T01, or in full, 2027-01-04-001-T01.')

export const ACTION_FIELDS = {
  answer: { question: questionIdSchema.describe('The id of the plan’s question.'), text: requiredText('An answer') },
  edit: editFields,
  ground: { gate: gateField },
  advance: { from: z.enum(PHASES).describe('The phase that you last read, so that a repeat cannot move two.') },
  skip: { gate: gateField, reason: requiredText('A reason').describe('Why it is safe to go on without the gate.') },
  report: {
    task: taskField,
    status: z.enum(TASK_STATUSES).optional().describe('not-started gives the task back.'),
    step: z.enum(STEP_NAMES).optional().describe('The last step that is done. Refactor completes the task.'),
    reason: typedText('A reason').optional().describe('Needed for blocked and skipped.'),
  },
}

/** What an agent can ask of a plan, in the ids that it sees. */
export const actionSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('answer'), ...ACTION_FIELDS.answer }),
  z.object({ type: z.literal('edit'), ...ACTION_FIELDS.edit }),
  z.object({ type: z.literal('ground'), ...ACTION_FIELDS.ground }),
  z.object({ type: z.literal('advance'), ...ACTION_FIELDS.advance }),
  z.object({ type: z.literal('skip'), ...ACTION_FIELDS.skip }),
  z.object({ type: z.literal('report'), ...ACTION_FIELDS.report }),
  z.object({ type: z.literal('claim'), claimId: idSchema, resume: z.boolean().optional() }),
  z.object({ type: z.literal('createTasks') }),
  z.object({ type: z.literal('publish') }),
])
export type Action = z.output<typeof actionSchema>

export function gateInHand(plan: Plan, policy: GatePolicy): GateId {
  return firstOpenGate(plan, policy) ?? (plan.phase === 'complete' ? 'deliver' : plan.phase)
}

export function taskNamed(plan: Plan, name: string): Task {
  const wanted = name.replace(`${plan.key}-`, '').toLowerCase()
  const task = liveTasks(plan.tasks).find(({ label }) => label.toLowerCase() === wanted)
  return task ?? refuse('not_found', `This plan has no task ${name}. list_tasks gives those that it has.`)
}

function progressCommands(plan: Plan, { task, status, step, reason }: Action & { type: 'report' }): Command[] {
  if (!status && !step) refuse('invalid', 'Report a status, a step, or both.')
  const taskId = taskNamed(plan, task).id
  const commands: Command[] = []
  if (step) commands.push({ type: 'tickStep', taskId, step, done: true })
  if (status) commands.push({ type: 'setTaskStatus', taskId, status, reason })
  return commands
}

function advanceCommand(plan: Plan, policy: GatePolicy, from: Plan['phase']): Command {
  const next = nextStep(plan, policy)
  if (next.step === 'draft-failed') return { type: 'draftAgain', kind: next.kind }
  if (next.step === 'awaiting-approval') {
    refuse('conflict', 'The gate waits for a person to decide on the skip. Call read_plan with wait until they have.')
  }
  return { type: 'advance', from, rerun: next.step === 'not-run' }
}

export function commandsFor(plan: Plan, policy: GatePolicy, action: Action): Command[] {
  switch (action.type) {
    case 'answer':
      return action.question.startsWith(OFFER)
        ? [{ type: 'replyToOffer', questionId: action.question.slice(OFFER.length), reply: action.text }]
        : [{ type: 'answerQuestion', questionId: action.question, text: action.text, replaces: null }]
    case 'edit':
      return editCommands(plan, action)
    case 'ground':
      return [{ type: 'runGate', gate: action.gate ?? gateInHand(plan, policy) }]
    case 'advance':
      return [advanceCommand(plan, policy, action.from)]
    case 'skip': {
      const gate = action.gate ?? gateInHand(plan, policy)
      return [
        { type: enforcementOf(gate, policy) === 'mandatory' ? 'justify' : 'skipGate', gate, reason: action.reason },
      ]
    }
    case 'report':
      return progressCommands(plan, action)
    case 'claim':
      return [{ type: 'claimNextTask', claimId: action.claimId, resume: action.resume }]
    case 'createTasks':
    case 'publish':
      return [{ type: action.type }]
  }
}
