import type { UnitFile } from '@/lib/engine/artifacts/design'
import type { Person } from '@/lib/engine/plan/person'

export const TASK_STATUSES = ['not-started', 'in-progress', 'for-review', 'completed', 'blocked', 'skipped'] as const
export type TaskStatus = (typeof TASK_STATUSES)[number]

export const PRIORITIES = ['P0', 'P1', 'P2'] as const
export type Priority = (typeof PRIORITIES)[number]

export const STATUS_NAMES: Record<TaskStatus, string> = {
  'not-started': 'Not started',
  'in-progress': 'In progress',
  'for-review': 'For review',
  completed: 'Done',
  blocked: 'Blocked',
  skipped: 'Skipped',
}

export function needsReason(status: TaskStatus): boolean {
  return status === 'blocked' || status === 'skipped'
}

/** Nothing waits for it any longer. */
export function isFinished(status: TaskStatus): boolean {
  return status === 'completed' || status === 'skipped'
}

export const STEP_NAMES = ['Red', 'Green', 'Refactor'] as const

/** What a person may rewrite in a task. The rest follows from the design. */
export type TaskWording = 'title' | 'goal' | 'notes' | 'test'

export interface TaskFiles {
  create: string[]
  modify: string[]
  delete: string[]
}

export interface Assignment {
  id: string
  by: Person
  /** For a token's claim: when its agent was last heard from. */
  renewedAt?: string
  /** For a token's claim: its owner, if the task was theirs before. */
  lentBy?: Person
}

export interface Task {
  /** Permanent, and apart from the label. */
  id: string
  /** Such as T01. People know a task as `<plan key>-<label>`. */
  label: string
  parentId: string | null
  /** An imported task may lack a unit, a criterion or a test. */
  unitId: string | null
  /** Such as U2 or U2b. */
  unitLabel: string | null
  criterionId: string | null
  criterion: string | null
  title: string
  goal: string
  files: TaskFiles
  test: string | null
  /** The path that its test was taken from or named after. When that goes, so does the test. */
  testBasis?: string
  /** Its own edges, as ids of tasks. It also waits for what its unit depends on: read both with `dependenciesIn`. */
  dependsOn: string[]
  priority: Priority
  /** A person chose the priority, so slicing again leaves it alone. */
  priorityPinned: boolean
  /** This and the other read-only fields change only in `markTask`. */
  readonly status: TaskStatus
  /** Why it is blocked or skipped. */
  readonly statusReason: string | null
  /** Its criterion was dropped. It is kept, but no longer counts. */
  retired: boolean
  readonly assignee?: Person
  /** The claim or assignment that gave it to its assignee. */
  readonly assignment?: Assignment
  /** Who chose to go ahead with it while earlier tasks were open. */
  readonly outOfOrder?: { by: Person; at: string }
  /** How many steps are ticked. Read it with `stepsDoneOf`. */
  readonly stepsDone?: number
  notes?: string
  /** What a person rewrote, which slicing again leaves alone. */
  edited?: TaskWording[]
  /** It came from another tool's plan, and keeps the id, order, edges and share of files that it had there. */
  imported?: true
  /** Paths that an imported task had until they were removed from its unit. */
  formerPaths?: string[]
  /** It was ticked when it was imported, so no commit is expected to name it. */
  arrivedDone?: true
}

/** What people wrote in a task before it was created. */
export type TaskDraft = Partial<Record<TaskWording, string> & { priority: Priority }>

export function stepsDoneOf(task: Pick<Task, 'status' | 'stepsDone'>): number {
  return task.status === 'completed' ? STEP_NAMES.length : (task.stepsDone ?? 0)
}

export function isImported(tasks: Task[]): boolean {
  return tasks.some(({ imported }) => imported)
}

export function liveTasks(tasks: Task[]): Task[] {
  return tasks.filter(({ retired }) => !retired)
}

/** News that something was taken from someone who will not see to it. */
export interface HandedBack {
  id: string
  summary: string
  /** Who is to hear of it. Once they have gone too, it is everyone on the plan. */
  toId: string
  /** The news is old once these tasks are finished. Empty for a review or a question. */
  taskIds: string[]
}

/** A criterion that someone found the need of while building. It is no part of the plan until a member accepts it. */
export interface ProposedWork {
  /** Once it is accepted, also its criterion's. */
  id: string
  /** The unit in whose work it came up. */
  unitId: string
  criterion: string
  reason: string
  files: UnitFile[]
  by: Person
  at: string
  decision: { accepted: boolean; note: string; by: Person; at: string } | null
}
