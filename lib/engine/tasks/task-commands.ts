import { z } from 'zod'
import { unitLabel, type Unit } from '@/lib/engine/artifacts/design'
import { lastGateSettled } from '@/lib/engine/gates/standing'
import { idSchema, LIMITS, requiredText } from '@/lib/engine/limits'
import { bumpVersion } from '@/lib/engine/plan/fields'
import type { Plan } from '@/lib/engine/plan/plan'
import { record, type Handlers, type Turn } from '@/lib/engine/plan/turn'
import { refuse } from '@/lib/engine/refusal'
import { countOf, formatCount } from '@/lib/text/wording'
import { mentionsIn } from './criterion-files'
import { liveTask } from './mark-task'
import { previewSlicing } from './preview-slicing'
import { applySplits, splitRecords, type Split } from './split-criterion'
import { isImported, liveTasks, PRIORITIES } from './task'
import { taskProblems } from './task-problems'
import { oversizedCriteria, unitProblems } from './unit-problems'

export const taskCommandSchemas = [
  z.object({ type: z.literal('createTasks') }),
  z.object({ type: z.literal('declineTasks') }),
  z.object({ type: z.literal('setTaskPriority'), taskId: idSchema, priority: z.enum(PRIORITIES) }),
  z.object({
    type: z.literal('splitCriterion'),
    unitId: idSchema,
    criterionId: idSchema,
    parts: z
      .array(requiredText('A criterion', LIMITS.lineCharacters))
      .min(2, 'A split needs at least two parts.')
      .max(LIMITS.tasks),
  }),
] as const

function requireLastGate(plan: Plan): void {
  if (plan.phase === 'complete' && lastGateSettled(plan)) return
  if (!lastGateSettled(plan)) refuse('conflict', 'Tasks come after the Final check. Pass that check first.')
  if (plan.reviewing.signOffDue)
    refuse('conflict', 'The Final check has passed, and the plan waits for its sign-off. Tasks come after that.')
  refuse('conflict', 'The Final check has passed. Move the plan on to its tasks first.')
}

function refuseProblems(problems: { message: string }[]): void {
  if (problems.length === 0) return
  refuse('conflict', `${problems.map(({ message }) => message).join(' ')} Go back to the Plan step to mend the plan.`)
}

/** A split says the same in more lines, so whatever was checked or approved still stands. */
function keepSplits(turn: Turn, units: Unit[], splits: Split[]): void {
  const { plan } = turn
  if (!plan.design || splits.length === 0) return
  const oversized = oversizedCriteria(plan.design.units)
  plan.design.splits = splitRecords(plan.design, units, splits)
  plan.design.units = units
  for (const { unitId, criterionId, parts } of splits) {
    const label = units
      .filter(({ id }) => id === unitId)
      .map(unitLabel)
      .join('')
    if (parts.some((part) => part.length > LIMITS.lineCharacters)) {
      const limit = formatCount(LIMITS.lineCharacters)
      refuse('too_large', `A criterion of ${label} would pass ${limit} characters once split. Shorten its parts first.`)
    }
    const found = oversized.find((each) => each.unitId === unitId && each.criterionId === criterionId)
    const why = found?.cause === 'files' ? `it touched ${found.files.length} files` : 'it was over a day of work'
    const details = { unitId, criterionId, parts, why }
    record(turn, 'criterion.split', `split a criterion of ${label} in ${parts.length}, because ${why}`, details)
    bumpVersion(plan, `unit.${unitId}.criteria`)
  }
}

function slice(turn: Turn): void {
  const { plan } = turn
  requireLastGate(plan)
  const slicing = previewSlicing(plan)
  refuseProblems(slicing.problems)
  const problems = isImported(slicing.tasks) ? [] : taskProblems(liveTasks(slicing.tasks), plan.sharedTests)
  refuseProblems(problems.map((message) => ({ message })))
  keepSplits(turn, slicing.units, slicing.splits)
  const isFirst = plan.slicing !== 'created'
  plan.tasks = slicing.tasks
  plan.slicing = 'created'
  plan.taskDrafts = {}
  const added = slicing.added.map(({ label }) => label)
  if (isFirst) record(turn, 'tasks.created', `created ${countOf(added.length, 'task')}`, { added })
  else record(turn, 'tasks.resliced', `added ${countOf(added.length, 'task')}`, { added })
}

export const taskHandlers: Handlers<typeof taskCommandSchemas> = {
  createTasks(turn) {
    const preview = previewSlicing(turn.plan)
    // Two people who answer Yes at once both get what they asked for.
    if (turn.plan.slicing === 'created' && preview.problems.length === 0 && preview.added.length === 0) return
    slice(turn)
  },

  declineTasks(turn) {
    if (turn.plan.slicing === 'declined') return
    if (turn.plan.slicing === 'created') refuse('conflict', 'The tasks exist already. Skip any that you do not need.')
    requireLastGate(turn.plan)
    turn.plan.slicing = 'declined'
    record(turn, 'tasks.declined', 'chose to leave the plan without tasks')
  },

  setTaskPriority(turn, { taskId, priority }) {
    const task = liveTask(turn.plan, taskId)
    if (task.priority === priority) return
    const details = { taskId, label: task.label, from: task.priority, to: priority }
    Object.assign(task, { priority, priorityPinned: true })
    record(turn, 'task.priority-set', `set the priority of ${task.label} to ${priority}`, details)
  },

  splitCriterion(turn, { unitId, criterionId, parts }) {
    const { plan } = turn
    const units = plan.design?.units ?? []
    const unit = units.find(({ id }) => id === unitId)
    const criterion = unit?.criteria.find(({ id }) => id === criterionId)
    if (!unit || !criterion) refuse('not_found', 'That criterion is no longer in the design.')
    const known = [criterion.text, ...unit.files.map(({ path }) => path)].join('\n')
    const newPath = parts.flatMap(mentionsIn).find((word) => /\/[^/]*\.\w+$/.test(word) && !known.includes(word))
    if (newPath !== undefined) {
      refuse('invalid', `${newPath} is not a file of ${unitLabel(unit)}. Add it to the unit first.`, { field: 'parts' })
    }
    if (isImported(plan.tasks)) refuse('conflict', 'An imported plan keeps its own tasks, so none can be split.')
    const split = { unitId, criterionId, parts: parts.map((part) => part.trim()) }
    const after = applySplits(units, plan.tasks, [split])
    refuseProblems(unitProblems(after.units).filter(({ code }) => code === 'too-many-tasks'))
    keepSplits(turn, after.units, [split])
    plan.tasks = after.tasks
  },
}
