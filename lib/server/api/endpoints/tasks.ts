import { z } from 'zod'
import type { Plan } from '@/lib/engine/plan/plan'
import { refuse } from '@/lib/engine/refusal'
import { LEASE_MINUTES } from '@/lib/engine/tasks/leases'
import { claimedTask, taskInHand } from '@/lib/engine/tasks/next-task'
import type { Task } from '@/lib/engine/tasks/task'
import { taskManifest } from '@/lib/formats/manifest'
import { adviceOn } from '@/lib/server/api/advice'
import { endpoint, type ApiCall } from '@/lib/server/api/endpoint'
import { pageOf, pagingFields } from '@/lib/server/api/paging'
import { progressCommands, progressFields, taskField, taskNamed } from '@/lib/server/api/plan-commands'
import { act, actOrAdvise, loadPlan, planField, settledPlan, waitField } from '@/lib/server/api/plan-calls'
import { planUrl } from '@/lib/server/api/present-plan'
import { presentTask, taskSummarizer } from '@/lib/server/api/present-task'
import { manifestShape, planShape, taskShape, tasksShape, type TaskShape } from '@/lib/server/api/shapes'

async function shownTask(call: ApiCall, key: string, find: (plan: Plan) => Task): Promise<TaskShape> {
  const { plan, rules } = await loadPlan(call, key)
  return presentTask(plan, find(plan), adviceOn(plan, rules.policy, planUrl(call.workspace, key)))
}

export const taskEndpoints = [
  endpoint({
    name: 'create_tasks',
    method: 'POST',
    path: '/plans/{plan}/tasks',
    scope: 'plan',
    effects: { repeatable: true },
    description:
      'Slices a plan that has passed its last gate into tasks, one for each criterion. Tasks follow later edits by themselves; call it again only to add those of new criteria.',
    fields: { plan: planField, wait: waitField },
    output: planShape,
    async run(call, { plan, wait }) {
      await actOrAdvise(call, plan, () => [{ type: 'createTasks' }])
      return settledPlan(call, plan, wait)
    },
  }),
  endpoint({
    name: 'list_tasks',
    method: 'GET',
    path: '/plans/{plan}/tasks',
    scope: 'read',
    description: 'Lists a plan’s tasks, with the status and assignee of each, and whether it is ready to start.',
    fields: { plan: planField, ...pagingFields },
    output: tasksShape,
    async run(call, { plan: key, ...paging }) {
      const { plan } = await loadPlan(call, key)
      const placed = plan.tasks.flatMap((task, index) => (task.retired ? [] : { task, index }))
      const { items, nextCursor } = pageOf(placed, ({ index }) => String(index).padStart(6, '0'), paging)
      const summarize = taskSummarizer(plan)
      return { items: items.map(({ task }) => summarize(task)), nextCursor }
    },
  }),
  endpoint({
    name: 'read_manifest',
    method: 'GET',
    path: '/plans/{plan}/manifest',
    scope: 'read',
    restOnly: true,
    description: 'Reads the task manifest, as `groundplan tasks --json` prints it.',
    fields: { plan: planField },
    output: manifestShape,
    run: async (call, { plan }) => taskManifest((await loadPlan(call, plan)).plan),
  }),
  endpoint({
    name: 'claim_next_task',
    method: 'POST',
    path: '/plans/{plan}/claims',
    scope: 'tasks',
    description: `Takes the next ready task, marks it in progress, and gives its brief. No two tokens get the same task. A claim lapses ${LEASE_MINUTES} minutes after your last call about this plan.`,
    fields: {
      plan: planField,
      another: z
        .boolean()
        .optional()
        .describe(
          'Whether to take a further task while this token has one in progress, or be given that one again. By default false over MCP, and true over REST.',
        ),
    },
    output: taskShape,
    async run(call, { plan: key, another = !call.mayBeRepeat }) {
      const claimId = call.idempotencyKey
      await actOrAdvise(call, key, () => [{ type: 'claimNextTask', claimId, resume: !another }])
      const lost = 'The task of this claim has since changed hands. Make a new claim.'
      const inHand = (plan: Plan): Task | undefined => (another ? undefined : taskInHand(plan, call.caller))
      return shownTask(call, key, (plan) => claimedTask(plan, claimId) ?? inHand(plan) ?? refuse('conflict', lost))
    },
  }),
  endpoint({
    name: 'read_task',
    method: 'GET',
    path: '/plans/{plan}/tasks/{task}',
    scope: 'read',
    description: 'Reads a task and its brief.',
    fields: { plan: planField, task: taskField },
    output: taskShape,
    run: (call, { plan: key, task }) => shownTask(call, key, (plan) => taskNamed(plan, task)),
  }),
  endpoint({
    name: 'report_progress',
    method: 'PATCH',
    path: '/plans/{plan}/tasks/{task}',
    scope: 'tasks',
    effects: { repeatable: true },
    description: 'Reports a step of a task as done, or sets its status. Report completed only once its test passes.',
    fields: { plan: planField, ...progressFields },
    output: taskShape,
    async run(call, { plan: key, ...report }) {
      await act(call, key, (plan) => progressCommands(plan, report))
      return shownTask(call, key, (plan) => taskNamed(plan, report.task))
    },
  }),
]
