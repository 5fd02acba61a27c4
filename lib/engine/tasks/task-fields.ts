import { z } from 'zod'
import { readClaimedPath } from '@/lib/engine/artifacts/claimed-path'
import { LIMITS, requiredText, typedText } from '@/lib/engine/limits'
import type { Plan } from '@/lib/engine/plan/plan'
import type { FoundField } from '@/lib/engine/plan/turn'
import { previewSlicing } from './preview-slicing'
import { liveTasks, PRIORITIES, type Task, type TaskDraft } from './task'
import { draftKey, rewritten } from './task-drafts'
import { testProblem } from './task-problems'

/** `tasks` are those whose test it cannot take. */
function schemasFor(task: Task, tasks: Task[]): Record<keyof TaskDraft, z.ZodType> {
  return {
    title: requiredText('A title', LIMITS.titleCharacters).regex(/^[^\r\n]*$/, 'A title is one line.'),
    goal: typedText('A goal', LIMITS.lineCharacters),
    notes: typedText('A note', 5 * LIMITS.lineCharacters),
    priority: z.enum(PRIORITIES),
    test: requiredText('A test path', LIMITS.lineCharacters)
      .superRefine((typed, context) => {
        const { path } = readClaimedPath(typed)
        const problem = testProblem(
          typed,
          tasks.find((other) => other !== task && other.test === path),
        )
        if (problem !== null) context.addIssue({ code: 'custom', message: problem })
      })
      .transform((typed) => readClaimedPath(typed).path),
  }
}

/** The field `task.<id>.<name>`. Until the tasks are created it is that of a proposed one, and is kept as a draft. */
export function findTaskField(plan: Plan, taskId: string, name: string): FoundField | null {
  const isProposed = plan.slicing !== 'created'
  const tasks = liveTasks(isProposed ? previewSlicing(plan).tasks : plan.tasks)
  const task = tasks.find(({ id }) => id === taskId)
  const schema =
    task &&
    Object.entries(schemasFor(task, plan.sharedTests ? [] : tasks)).find(([candidate]) => candidate === name)?.[1]
  if (!task || !schema) return null
  const key = draftKey(task)
  return {
    schema,
    kind: null,
    value: Reflect.get(task, name) ?? '',
    description: `the ${name} of ${task.label}`,
    with: (value) =>
      isProposed
        ? { ...plan, taskDrafts: { ...plan.taskDrafts, [key]: { ...plan.taskDrafts[key], [name]: value } } }
        : { ...plan, tasks: plan.tasks.map((other) => (other === task ? rewritten(task, { [name]: value }) : other)) },
  }
}
