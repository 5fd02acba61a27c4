import { z } from 'zod'
import { enforcementOf, GATES, type GateId, type GatePolicy } from '@/lib/engine/gates/gate'
import { firstOpenGate } from '@/lib/engine/gates/standing'
import { typedText } from '@/lib/engine/limits'
import type { Command } from '@/lib/engine/plan/decide'
import { nextStep } from '@/lib/engine/plan/next-step'
import type { Plan } from '@/lib/engine/plan/plan'
import type { Person } from '@/lib/engine/plan/person'
import { refuse } from '@/lib/engine/refusal'
import { askingAgain } from '@/lib/engine/reviews/review-items'
import { liveTasks, STEP_NAMES, TASK_STATUSES, type Task } from '@/lib/engine/tasks/task'

/** Marks the id of a question that offers engineering mode. */
export const OFFER = 'offer:'

export const gateField = z
  .enum(GATES)
  .optional()
  .describe('A gate is named for the phase that it leaves. By default, the first that is not passed.')

export const taskField = z.string().max(200).describe('Such as T01, or in full, 2027-01-04-001-T01.')

export const progressFields = {
  task: taskField,
  status: z.enum(TASK_STATUSES).optional().describe('not-started gives the task back.'),
  step: z.enum(STEP_NAMES).optional().describe('The last step that is done. Refactor completes the task.'),
  reason: typedText('A reason').optional().describe('Needed for blocked and skipped.'),
}
type Progress = z.output<z.ZodObject<typeof progressFields>>

export function gateInHand(plan: Plan, policy: GatePolicy): GateId {
  return firstOpenGate(plan, policy) ?? (plan.phase === 'complete' ? 'deliver' : plan.phase)
}

export function taskNamed(plan: Plan, name: string): Task {
  const wanted = name.replace(`${plan.key}-`, '').toLowerCase()
  const task = liveTasks(plan.tasks).find(({ label }) => label.toLowerCase() === wanted)
  return task ?? refuse('not_found', `This plan has no task ${name}. list_tasks gives those that it has.`)
}

export function progressCommands(plan: Plan, { task, status, step, reason }: Progress): Command[] {
  if (!status && !step) refuse('invalid', 'Report a status, a step, or both.')
  const taskId = taskNamed(plan, task).id
  const commands: Command[] = []
  if (step) commands.push({ type: 'tickStep', taskId, step, done: true })
  if (status) commands.push({ type: 'setTaskStatus', taskId, status, reason })
  return commands
}

export function advanceCommand(plan: Plan, policy: GatePolicy, from: Plan['phase']): Command {
  const next = nextStep(plan, policy)
  if (next.step === 'draft-failed') return { type: 'draftAgain', kind: next.kind }
  if (next.step === 'awaiting-approval') {
    refuse(
      'conflict',
      'The gate waits for a person to decide on the override. Call read_plan with wait until they have.',
    )
  }
  return { type: 'advance', from, rerun: next.step === 'not-run' }
}

export function answerCommand(question: string, text: string): Command {
  return question.startsWith(OFFER)
    ? { type: 'replyToOffer', questionId: question.slice(OFFER.length), reply: text }
    : { type: 'answerQuestion', questionId: question, text, replaces: null }
}

export function skipCommand(policy: GatePolicy, gate: GateId, reason: string): Command {
  return { type: enforcementOf(gate, policy) === 'mandatory' ? 'justify' : 'skipGate', gate, reason }
}

export function reviewCommands(
  plan: Plan,
  members: Person[],
  names: string[],
  note: string,
  caller: Person,
): Command[] {
  const others = members.filter(({ id }) => id !== caller.id)
  const choices = `Those who can be asked: ${others.map(({ name }) => name).join(', ') || 'nobody'}.`
  const named = names.map(
    (wanted) =>
      others.find(({ name }) => name.toLowerCase() === wanted.trim().toLowerCase()) ??
      refuse('invalid', `${wanted} cannot be asked for a review. ${choices}`, { field: 'reviewers' }),
  )
  const commands = askingAgain(plan, members, caller, named, note)
  return commands.length > 0
    ? commands
    : refuse('invalid', `No teammate waits to be asked again, so name the reviewers. ${choices}`, {
        field: 'reviewers',
      })
}
