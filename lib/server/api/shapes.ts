import { z } from 'zod'
import { FILE_INTENTS, type ByUnitField } from '@/lib/engine/artifacts/design'
import { RISK_AREAS, RISK_LEVELS, stackItemSchema } from '@/lib/engine/artifacts/research'
import { COMPLEXITY_LEVELS } from '@/lib/engine/assessment/complexity'
import { WORK_STATES } from '@/lib/engine/board/columns'
import { PLAN_PRIORITIES } from '@/lib/engine/board/priority'
import { ENFORCEMENTS, GATES } from '@/lib/engine/gates/gate'
import { PULL_REQUEST_STATES, RESULTS } from '@/lib/engine/hosts/pull-request'
import { PHASES } from '@/lib/engine/plan/phases'
import { INTERACTION_MODES, PACES } from '@/lib/engine/plan/plan'
import { PRIORITIES, TASK_STATUSES } from '@/lib/engine/tasks/task'

/** What the API answers with. Clients rely on these: add fields, and never rename or remove one. */
export const shapes = z.registry<{ id: string }>()

export function named<Schema extends z.ZodType>(id: string, schema: Schema): Schema {
  shapes.add(schema, { id })
  return schema
}

export function pageShape<Item extends z.ZodType>(
  id: string,
  item: Item,
): z.ZodObject<{ items: z.ZodArray<Item>; nextCursor: z.ZodNullable<z.ZodString> }> {
  return named(id, z.object({ items: z.array(item), nextCursor: z.string().nullable() }))
}

export const texts = z.array(z.string())
export const time = z.string().meta({ format: 'date-time' })
const version = z.int().describe('Send it back with an edit of this part.')
export const confidence = z.enum(['HIGH', 'MEDIUM', 'LOW'])
export const file = named('PlannedFile', z.object({ path: z.string(), intent: z.enum(FILE_INTENTS) }))

export const errorShape = named(
  'Error',
  z.object({ error: z.object({ code: z.string(), message: z.string(), field: z.string().optional() }) }),
)

export const planStatusSchema = z.enum(['open', 'done', 'abandoned', 'archived', 'superseded'])

const planSummary = z.object({
  id: z.string().describe('Such as 2027-01-04-001.'),
  title: z.string(),
  status: planStatusSchema,
  phase: z.enum(PHASES),
  column: z.enum(WORK_STATES).describe('Its column on the board. Every plan that has ended is in done.'),
  owner: z.string().nullable().describe('A member’s name.'),
  priority: z.enum(PLAN_PRIORITIES),
  targetDate: z.string().meta({ format: 'date' }).nullable(),
  repository: z.object({ id: z.string(), name: z.string() }),
  url: z.string().describe('Where people open it.'),
  updatedAt: time,
})
export type PlanSummaryShape = z.output<typeof planSummary>
export const plansShape = pageShape('PlanPage', named('PlanSummary', planSummary))

const nextShape = named(
  'Next',
  z.object({
    step: z.enum(['wait', 'person', 'answer', 'edit', 'advance', 'create-tasks', 'claim', 'work', 'none']),
    message: z.string().describe('What to do next. It names operations by their operationId.'),
  }),
)
export type Next = z.output<typeof nextShape>

const unit = z.object({
  id: z.string().describe('Such as U1.'),
  version,
  name: z.string(),
  goal: z.string(),
  stage: z.int(),
  dependencies: texts,
  files: z.array(file),
  criteria: texts,
  scenarios: texts,
} satisfies ByUnitField<z.ZodType, 'dependsOn'> & z.ZodRawShape)

export const planShape = named(
  'Plan',
  z.object({
    next: nextShape,
    ...planSummary.shape,
    revision: z.int().describe('The number of its last event.'),
    request: z.string(),
    targetBranch: z.string().describe('The branch that it is checked against, built on and merged into.'),
    targetCommit: z.string().nullable().describe('That branch’s head at the last fetch. Null once it is deleted.'),
    folders: texts.describe('Those that it keeps to. Empty for the whole repository.'),
    mode: z.enum(INTERACTION_MODES),
    pace: z.enum(PACES),
    question: z.object({ id: z.string(), text: z.string(), suggestion: z.string().nullable() }).nullable(),
    doubts: texts.describe('Where its parts disagree. No check of the design is HIGH while there is any.'),
    gates: z.array(
      z.object({
        id: z.enum(GATES).describe('The phase that it leaves.'),
        enforcement: z.enum(ENFORCEMENTS),
        status: z.enum(['due', 'running', 'passed', 'blocked', 'awaiting-approval', 'skipped', 'overridden']),
        confidence: confidence.nullable().describe('Of its last finished run.'),
      }),
    ),
    reviews: z
      .array(
        z.object({
          by: z.string(),
          verdict: z.enum(['approved', 'changes']),
          note: z.string(),
          revision: z.int(),
          outdated: z.boolean().describe('The text has changed since.'),
          at: time,
        }),
      )
      .describe('Each reviewer’s latest.'),
    awaitedReviewers: texts,
    signOff: z.object({
      status: z.enum(['not-required', 'later', 'waiting', 'changes-requested', 'given']),
      by: z.string().nullable().describe('Whose sign-off completed it.'),
      signers: texts.describe('All who have signed it off as it stands.'),
      awaited: texts.describe('Those whom a rule on its paths waits for. Empty when any member can sign.'),
    }),
    skips: z.array(
      z.object({
        gate: z.enum(GATES),
        by: z.string(),
        reason: z.string(),
        status: z.enum(['pending', 'approved', 'rejected', 'withdrawn', 'void']),
        decision: z.object({ by: z.string(), note: z.string() }).nullable(),
      }),
    ),
    scope: z
      .object({
        version,
        problem: z.string(),
        intendedBehavior: z.string(),
        successCriteria: texts,
        uncoveredCriteria: texts.describe('Those that no unit delivers. Add each to a unit’s criteria, word for word.'),
        additionalContext: z.string(),
      })
      .nullable(),
    research: z
      .object({
        version,
        summary: z.string(),
        keyTerms: texts,
        stack: z.array(stackItemSchema),
        externalFindings: z.string(),
        riskAreas: z.array(z.enum(RISK_AREAS)),
        risk: z.enum(RISK_LEVELS),
        patterns: z.array(z.object({ path: z.string(), summary: z.string() })),
        constraints: texts,
      })
      .nullable(),
    design: z
      .object({
        version,
        approach: z.string(),
        technicalDesign: z.string(),
        alternatives: z.array(z.object({ name: z.string(), tradeOff: z.string() })),
        rolloutNotes: z.string(),
        complexity: z.enum(COMPLEXITY_LEVELS.map(({ level }) => level)),
        units: z.array(named('Unit', unit)),
        decisions: texts.describe('Those that the team approved in engineering mode.'),
        precedents: z
          .array(z.object({ commit: z.string(), subject: z.string(), followed: z.boolean() }))
          .describe('The past changes that it was drafted from, closest first.'),
        nextUnitId: z.string().describe('The id that the next new unit gets.'),
      })
      .nullable(),
    delivery: z
      .object({
        version,
        overview: z.string(),
        operations: z.string(),
        risks: z.array(z.object({ risk: z.string(), impact: z.string(), mitigation: z.string() })),
      })
      .nullable(),
    tasks: z.object({ total: z.int(), finished: z.int(), ready: z.int() }),
    drifted: z.int().describe('How many cited passages have changed. list_drift has them.'),
    omissions: z
      .array(z.object({ path: z.string().describe('A glob, for a kind of new file.'), reason: z.string() }))
      .describe('Files that usually change with those that its commits changed, and did not. As of the last fetch.'),
    proposedWork: z.int().describe('How many proposals wait for a member.'),
    publishing: z.object({
      running: z.boolean(),
      failure: z.string().nullable(),
      last: z.object({ branch: z.string(), commit: z.string(), at: time }).nullable(),
    }),
    ticket: z.string().nullable().describe('Its ticket’s URL.'),
    pullRequests: z.array(
      z.object({
        number: z.int(),
        title: z.string(),
        url: z.string(),
        branch: z.string(),
        state: z.enum(PULL_REQUEST_STATES),
        ci: z.enum(RESULTS).nullable(),
        verdict: z
          .object({ result: z.enum(RESULTS), summary: z.string() })
          .nullable()
          .describe('Whether it matches the plan.'),
        outside: z.array(file).describe('Files that it changes and that the plan does not have.'),
      }),
    ),
  }),
)
export type PlanShape = z.output<typeof planShape>

const taskSummary = z.object({
  id: z.string().describe('Such as 2027-01-04-001-T01.'),
  title: z.string(),
  status: z.enum(TASK_STATUSES),
  statusReason: z.string().nullable(),
  priority: z.enum(PRIORITIES),
  ready: z.boolean(),
  assignee: z.string().nullable(),
  dependencies: texts,
  backed: z.boolean().describe('A commit of the plan changes its files, or was accepted for it.'),
  merged: z.boolean().describe('That work is on the plan’s target branch.'),
  flag: z.enum(['tick-without-code', 'code-without-tick']).nullable(),
})
export type TaskSummaryShape = z.output<typeof taskSummary>
export const tasksShape = pageShape('TaskPage', named('TaskSummary', taskSummary))

export const taskShape = named(
  'Task',
  z.object({
    next: nextShape,
    ...taskSummary.shape,
    criterion: z.string().nullable(),
    files: z.array(file),
    untouched: texts.describe('Those of its files that no commit for it changes.'),
    symbols: z.array(z.object({ name: z.string(), found: z.boolean() })).describe('What its commits were to add.'),
    stepsDone: z.int().describe('Of Red, Green and Refactor.'),
    commits: z.array(
      z.object({
        commit: z.string(),
        subject: z.string(),
        branch: z.string(),
        suggested: z.boolean().describe('It may be the task’s, and backs it only once a member says so.'),
        outside: texts.describe('The first of the files that it changes and the plan does not have.'),
      }),
    ),
    brief: z.string().describe('Markdown: all that is needed to do the task.'),
  }),
)
export type TaskShape = z.output<typeof taskShape>

export const manifestShape = named(
  'Manifest',
  z.object({
    'plan-id': z.string(),
    'task-count': z.int(),
    interactionMode: z.enum(INTERACTION_MODES),
    tasks: z.array(
      z.object({
        id: z.string(),
        path: z.string(),
        unit: z.string().nullable(),
        acceptance_criterion: z.string().nullable(),
        priority: z.enum(PRIORITIES),
        dependencies: texts,
        test: z.string().nullable(),
      }),
    ),
  }),
)

export const eventsShape = pageShape(
  'EventPage',
  named(
    'PlanEvent',
    z.object({ revision: z.int(), type: z.string(), actor: z.string(), summary: z.string(), at: time }),
  ),
)
