import { z } from 'zod'
import { unitLabel } from '@/lib/engine/artifacts/design'
import type { Plan } from '@/lib/engine/plan/plan'
import { refuse } from '@/lib/engine/refusal'
import { proposalFields, latestProposalOf } from '@/lib/engine/tasks/proposed-work'
import { liveTasks, type ProposedWork } from '@/lib/engine/tasks/task'
import { endpoint } from '@/lib/server/api/endpoint'
import { pageOf, pagingFields } from '@/lib/server/api/paging'
import { act, loadPlan, planField } from '@/lib/server/api/plan-calls'
import { taskField, taskNamed } from '@/lib/server/api/plan-commands'
import { file, named, pageShape, texts, time } from '@/lib/server/api/shapes'
import { readCollisions } from '@/lib/server/collisions/find-collisions'
import { notFound } from '@/lib/server/core/authorize'

const proposalShape = named(
  'ProposedWork',
  z.object({
    id: z.string(),
    status: z.enum(['waiting', 'accepted', 'declined']),
    criterion: z.string(),
    reason: z.string(),
    files: z.array(file),
    by: z.string(),
    at: time,
    decision: z.object({ by: z.string(), note: z.string() }).nullable(),
    task: z.string().nullable().describe('The task that it became.'),
  }),
)

const driftShape = z.object({
  unit: z.string().nullable(),
  path: z.string(),
  symbol: z.string().nullable(),
  state: z.enum(['changed', 'gone']),
  commit: z.string().describe('Where the change was seen.'),
  before: z.object({ line: z.int(), lines: texts }),
  now: z.object({ line: z.int(), lines: texts }).nullable(),
})

const collisionShape = z.object({
  id: z.string(),
  title: z.string(),
  files: z.array(z.object({ path: z.string(), changedBy: z.enum(['both', 'this', 'other']) })),
})

function presentProposal(plan: Plan, proposal: ProposedWork): z.output<typeof proposalShape> {
  const { id, criterion, reason, files, by, at, decision } = proposal
  const task = liveTasks(plan.tasks).find(({ criterionId }) => criterionId === id)
  return {
    id,
    status: decision ? (decision.accepted ? 'accepted' : 'declined') : 'waiting',
    criterion,
    reason,
    files,
    by: by.name,
    at,
    decision: decision && { by: decision.by.name, note: decision.note },
    task: task ? `${plan.key}-${task.label}` : null,
  }
}

function unitIdOf(plan: Plan, task: string | undefined, label: string | undefined): string {
  const units = plan.design?.units ?? []
  if (label !== undefined) {
    const unit = units.find((each) => unitLabel(each) === label.toUpperCase())
    return unit?.id ?? refuse('invalid', `The design has no unit ${label}.`, { field: 'unit' })
  }
  const id = task === undefined ? null : taskNamed(plan, task).unitId
  return id ?? refuse('invalid', 'Name the task or the unit in which you came upon this work.', { field: 'unit' })
}

/** What comes up while a plan is built: more work, changed code and other plans. */
export const buildingEndpoints = [
  endpoint({
    name: 'propose_work',
    method: 'POST',
    path: '/plans/{plan}/proposed-work',
    scope: 'tasks',
    creates: true,
    effects: { repeatable: true },
    description:
      'Proposes work that you found the need of and the plan lacks, as a new criterion. It goes to the team’s inbox, and becomes a task if a member accepts it. Do not do it meanwhile; go on with your own task.',
    fields: {
      plan: planField,
      task: taskField.optional().describe('The task in which you came upon it.'),
      unit: z.string().max(20).optional().describe('Or the unit that it belongs with, such as U2.'),
      criterion: proposalFields.criterion.describe('What will be true once it is done, as one test could show.'),
      reason: proposalFields.reason.describe('What you found.'),
      files: proposalFields.files.describe('The files that it needs. By default, those of the unit.'),
    },
    output: proposalShape,
    async run(call, { plan: key, task, unit, ...work }) {
      await act(call, key, (plan) => [{ type: 'proposeWork', unitId: unitIdOf(plan, task, unit), ...work }])
      const { plan } = await loadPlan(call, key)
      return presentProposal(plan, latestProposalOf(plan.proposedWork ?? [], work.criterion) ?? notFound())
    },
  }),
  endpoint({
    name: 'list_proposed_work',
    method: 'GET',
    path: '/plans/{plan}/proposed-work',
    scope: 'read',
    description: 'Lists the work that was proposed for a plan, oldest first, with what the team decided and why.',
    fields: { plan: planField, ...pagingFields },
    output: pageShape('ProposedWorkPage', proposalShape),
    async run(call, { plan: key, ...paging }) {
      const { plan } = await loadPlan(call, key)
      const { items, nextCursor } = pageOf(plan.proposedWork ?? [], ({ at, id }) => `${at} ${id}`, paging)
      return { items: items.map((proposal) => presentProposal(plan, proposal)), nextCursor }
    },
  }),
  endpoint({
    name: 'list_drift',
    method: 'GET',
    path: '/plans/{plan}/drift',
    scope: 'read',
    description:
      'Lists the lines that the plan relies on and that have changed since it was checked, as they were and as they are.',
    fields: { plan: planField, ...pagingFields },
    output: pageShape('DriftPage', driftShape),
    async run(call, { plan: key, ...paging }) {
      const { plan } = await loadPlan(call, key)
      const labels = new Map(plan.design?.units.map((unit) => [unit.id, unitLabel(unit)]))
      const drifted = plan.citations.flatMap(({ drift, ...citation }) => (drift ? { ...citation, drift } : []))
      const { items, nextCursor } = pageOf(drifted, ({ id }) => id, paging)
      return {
        items: items.map(({ unitId, path, symbol, startLine, lines, drift: { state, commit, now } }) => ({
          unit: labels.get(unitId) ?? null,
          path,
          symbol: symbol ?? null,
          state,
          commit,
          before: { line: startLine, lines },
          now: now && { line: now.startLine, lines: now.lines },
        })),
        nextCursor,
      }
    },
  }),
  endpoint({
    name: 'read_collisions',
    method: 'GET',
    path: '/plans/{plan}/collisions',
    scope: 'read',
    description: 'Reads which other open plans change or rely on this plan’s files, the gravest first.',
    fields: { plan: planField },
    output: named('Collisions', z.object({ plans: z.array(collisionShape), more: z.boolean() })),
    async run(call, { plan }) {
      const { plans, more } = await readCollisions.perform(call, { planId: (await loadPlan(call, plan)).plan.id })
      return { plans: plans.map(({ key, title, files }) => ({ id: key, title, files })), more }
    },
  }),
]
