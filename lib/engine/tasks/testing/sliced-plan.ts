import type { Unit } from '@/lib/engine/artifacts/design'
import type { Plan } from '@/lib/engine/plan/plan'
import type { Task } from '@/lib/engine/tasks/task'
import { after, afterRun, makeDesign, makePlan } from '@/lib/engine/testing/make-plan'

/** A plan whose tasks exist. Their ids are `task-1`, `task-2` and so on. */
export function slicedPlan(units?: Unit[]): Plan {
  return after(makePlan('complete', { design: makeDesign(units) }), { type: 'createTasks' })
}

/** The plan with the gates passed again that an edit of its design made due. */
export function checkedAgain(plan: Plan): Plan {
  let next = plan
  for (const gate of ['develop', 'deliver'] as const) next = afterRun(after(next, { type: 'runGate', gate }))
  return next
}

/** A task as another tool's plan has it: its own id, and no unit, criterion or test. */
export function importedTask(label: string, changes: Partial<Task> = {}): Task {
  return {
    id: `t${label.replaceAll('.', '-')}`,
    label,
    parentId: null,
    unitId: null,
    unitLabel: null,
    criterionId: null,
    criterion: null,
    title: `Do step ${label}`,
    goal: '',
    files: { create: [], modify: [], delete: [] },
    test: null,
    dependsOn: [],
    priority: 'P1',
    priorityPinned: false,
    status: 'not-started',
    statusReason: null,
    retired: false,
    imported: true,
    ...changes,
  }
}
