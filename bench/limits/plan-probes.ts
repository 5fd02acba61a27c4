import { randomUUID } from 'node:crypto'
import type { Design } from '@/lib/engine/artifacts/design'
import { WHOLE_PLAN } from '@/lib/engine/comments/subject'
import { questionsOf } from '@/lib/engine/interview/questions'
import type { CommandInput } from '@/lib/engine/plan/decide'
import { versionOf } from '@/lib/engine/plan/fields'
import type { Phase } from '@/lib/engine/plan/phases'
import type { Plan } from '@/lib/engine/plan/plan'
import { planKey } from '@/lib/engine/plan/start-plan'
import { makeArtifacts, makeDesign, makePlan } from '@/lib/engine/testing/make-plan'
import { partVersion } from '@/lib/server/api/plan-edits'
import { storePlan } from '@/lib/server/plans/testing/store-plan'
import { FAR_BYTES, probesOf, type Probe } from './probe'
import { approachFor, designOf, NEARLY_FULL, prose } from './samples'
import { act, mcp, refusalOf, rest, type Site } from './site'

export const ARTIFACT = { limit: 'artifact', names: /500 kB/ }
export const UNITS = { limit: 'units', names: /200 units/ }
export const TASKS = { limit: 'tasks', names: /1,000 tasks/ }
export const REQUEST = { limit: 'request', names: /50,000 characters/ }
export const TEXT_SIZES = [50_000, 50_001, FAR_BYTES]

let plansStored = 0

export async function storedPlan(site: Site, phase: Phase, design = makeDesign()): Promise<Plan> {
  // A Scope without criteria has a question to answer.
  const scope = { ...makeArtifacts().scope, ...(phase === 'discover' && { successCriteria: [] }) }
  const plan = { ...makePlan(phase, { scope, design }), id: randomUUID(), key: planKey('2024-01-01', ++plansStored) }
  await storePlan(site.db, site.repositoryId, plan)
  return plan
}

export function command(site: Site, plan: Pick<Plan, 'id'>, input: CommandInput): Promise<unknown> {
  return act(site, 'commandPlanAction', { planId: plan.id, idempotencyKey: randomUUID(), command: input })
}

export function createPlan(site: Site, repositoryId: string, request: string): Promise<Pick<Plan, 'id'>> {
  return act(site, 'createPlanAction', { repositoryId, idempotencyKey: randomUUID(), request, pace: 'speed' })
}

/** One deed, as the browser and as an agent ask for it. `…` stands for the plan's route. */
interface Deed {
  action: () => Promise<unknown>
  tool: string
  route: `${'POST' | 'PATCH'} ${string}`
  fields: object
}

interface Trial extends Pick<Probe, 'limit' | 'names'> {
  amounts: (number | null)[]
  phase: Phase
  design?: (amount: number) => Design
  deed: (plan: Plan, amount: number) => Deed
}

function trials(site: Site): Trial[] {
  const text = { names: REQUEST.names, amounts: TEXT_SIZES }
  const { repositoryId } = site
  return [
    {
      ...text,
      ...REQUEST,
      phase: 'discover',
      deed(_, length) {
        const fields = { request: prose(length), repository: repositoryId }
        const action = (): Promise<unknown> => createPlan(site, repositoryId, fields.request)
        return { action, tool: 'create_plan', route: 'POST /plans', fields }
      },
    },
    {
      ...text,
      limit: 'answer',
      phase: 'discover',
      deed(plan, length) {
        const fields = { question: questionsOf(plan)[0]?.questionId ?? '', text: prose(length) }
        const answer = { type: 'answerQuestion', questionId: fields.question, text: fields.text } as const
        return { action: () => command(site, plan, answer), tool: 'answer_question', route: 'POST …/answers', fields }
      },
    },
    {
      ...text,
      limit: 'comment',
      phase: 'discover',
      deed(plan, length) {
        const fields = { text: prose(length) }
        const input = { planId: plan.id, commentId: randomUUID(), to: WHOLE_PLAN, ...fields }
        const action = (): Promise<unknown> => act(site, 'addCommentAction', input)
        return { action, tool: 'add_comment', route: 'POST …/comments', fields }
      },
    },
    {
      ...text,
      limit: 'justification',
      phase: 'deliver',
      deed(plan, length) {
        const fields = { gate: 'deliver', reason: prose(length) } as const
        const action = (): Promise<unknown> => command(site, plan, { type: 'justify', ...fields })
        return { action, tool: 'ask_for_skip', route: 'POST …/skips', fields }
      },
    },
    {
      ...ARTIFACT,
      amounts: [500_000, 500_001, FAR_BYTES],
      phase: 'develop',
      design: () => NEARLY_FULL,
      deed(plan, bytes) {
        const value = approachFor(bytes)
        const edit = {
          type: 'edit',
          field: 'design.approach',
          value,
          version: versionOf(plan, 'design.approach'),
        } as const
        const fields = { design: { version: partVersion(plan, 'design'), approach: value } }
        return { action: () => command(site, plan, edit), tool: 'edit_plan', route: 'PATCH …', fields }
      },
    },
    {
      ...UNITS,
      // Units are added a few at a time, so only a file can be far past this.
      amounts: [200, 201, null],
      phase: 'develop',
      design: (units) => designOf(units - 1),
      deed: (plan) => ({
        action: () => command(site, plan, { type: 'addUnit', unitId: randomUUID() }),
        tool: 'edit_plan',
        route: 'PATCH …',
        fields: { units: [{ name: 'One more' }] },
      }),
    },
    {
      ...TASKS,
      amounts: [1_000],
      phase: 'complete',
      design: (tasks) => designOf(200, tasks),
      deed: (plan) => ({
        action: () => command(site, plan, { type: 'createTasks' }),
        tool: 'create_tasks',
        route: 'POST …/tasks',
        fields: {},
      }),
    },
    {
      ...TASKS,
      // A plan with more never gets as far as its tasks. The far one is about as many as a Design of 500 kB holds.
      amounts: [null, 1_001, 5_000],
      phase: 'deliver',
      design: (tasks) => designOf(200, tasks),
      deed: (plan) => ({
        action: () => command(site, plan, { type: 'advance', from: 'deliver' }),
        tool: 'advance_plan',
        route: 'POST …/advance',
        fields: { from: 'deliver' },
      }),
    },
  ]
}

function sendDeed(site: Site, way: Probe['way'], { key }: Plan, deed: Deed): Promise<unknown> {
  const [method = '', route = ''] = deed.route.split(' ')
  if (way === 'action') return deed.action()
  if (way === 'REST') return rest(site, method, route.replace('…', `/plans/${key}`), deed.fields)
  return mcp(site, deed.tool, { ...(route.includes('…') && { plan: key }), ...deed.fields })
}

export function planProbes(site: Site): Probe[] {
  return trials(site).flatMap((trial) =>
    (['action', 'REST', 'MCP'] as const).flatMap((way) =>
      probesOf(trial, way, trial.amounts, async (amount) => {
        const plan = await storedPlan(site, trial.phase, trial.design?.(amount))
        const deed = trial.deed(plan, amount)
        return () => refusalOf(sendDeed(site, way, plan, deed))
      }),
    ),
  )
}

/** An edit of one field. */
export function ordinaryEdit(site: Site, way: Probe['way']): Probe['prepare'] {
  return async () => {
    const plan = await storedPlan(site, 'develop')
    const edit = { type: 'edit', field: 'plan.title', value: 'Keep', version: versionOf(plan, 'plan.title') } as const
    const action = (): Promise<unknown> => command(site, plan, edit)
    const deed: Deed = { action, tool: 'edit_plan', route: 'PATCH …', fields: { title: edit.value } }
    return () => refusalOf(sendDeed(site, way, plan, deed))
  }
}
