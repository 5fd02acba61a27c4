import { setTimeout as sleep } from 'node:timers/promises'
import { z } from 'zod'
import type { GateId } from '@/lib/engine/gates/gate'
import { gatesInReach } from '@/lib/engine/gates/standing'
import { idSchema } from '@/lib/engine/limits'
import type { Plan } from '@/lib/engine/plan/plan'
import { refuse, Refused } from '@/lib/engine/refusal'
import { branchIsGone } from '@/lib/engine/target/target'
import { stopping } from '@/lib/server/core/stopping'
import { readEvidence, readPlan } from '@/lib/server/plans/read-plan'
import { actOnPlan, type CommandsOf } from './act-on-plan'
import { adviceOn } from './advice'
import type { ApiCall } from './endpoint'
import { presentEvidence, type EvidenceShape } from './present-evidence'
import { planUrl, presentPlan } from './present-plan'
import type { Next, PlanShape } from './shapes'

const LOOK_EVERY_MS = 250
const WORKER_SECONDS = 45
const NAMED_PATHS = 10

export const planField = idSchema.describe('The plan’s id, such as 2027-01-04-001.')

/** Below the minute after which proxies and MCP clients give up. */
export const waitField = z.int().min(0).max(50).optional().describe('Seconds to wait for drafts and gates to finish.')

export async function loadPlan(call: ApiCall, key: string): ReturnType<typeof readPlan.perform> {
  try {
    return await readPlan.perform(call, { workspace: call.workspace, key })
  } catch (error) {
    if (!(error instanceof Refused && error.refusal.code === 'not_found')) throw error
    refuse('not_found', `This workspace has no plan ${key}. list_plans gives those that it has.`)
  }
}

export async function act(call: ApiCall, key: string, commandsOf: CommandsOf): Promise<void> {
  try {
    await actOnPlan(commandsOf).perform(call, { workspace: call.workspace, key, idempotencyKey: call.idempotencyKey })
  } catch (error) {
    // If it is the plan that is missing, this says so in the API's words.
    if (error instanceof Refused && error.refusal.code === 'not_found') await loadPlan(call, key)
    throw error
  }
}

/** The engine words its refusals for someone who sees the page, so one about the plan's state gets the next step too. */
export async function actOrAdvise(call: ApiCall, key: string, commandsOf: CommandsOf): Promise<void> {
  try {
    await act(call, key, commandsOf)
  } catch (error) {
    if (!(error instanceof Refused && ['conflict', 'stale', 'not_found'].includes(error.refusal.code))) throw error
    const { plan, rules } = await loadPlan(call, key)
    const { step, message } = adviceOn(plan, rules.policy, planUrl(call.workspace, key))
    throw step === 'none' ? error : new Refused({ ...error.refusal, message: `${error.message} Next: ${message}` })
  }
}

export async function evidenceOf(call: ApiCall, plan: Plan, gate: GateId): Promise<EvidenceShape> {
  const runId = plan.gates[gate].last?.runId ?? refuse('not_found', 'This gate has not been run. Call ground_plan.')
  const evidence = await readEvidence.perform(call, { planId: plan.id, runId })
  return presentEvidence(gate, evidence, plan.design?.dismissedFindings)
}

/** Puts the paths that the latest check refuted before the advice, so that they can be mended without another call. */
async function withRefuted(call: ApiCall, plan: Plan, next: Next): Promise<Next> {
  const gate = gatesInReach(plan).findLast((each) => plan.gates[each].status === 'checked')
  if (!gate || !plan.gates[gate].last?.refutedClaims || !['edit', 'advance'].includes(next.step)) return next
  const { refuted } = await evidenceOf(call, plan, gate)
  const lines = refuted.slice(0, NAMED_PATHS).map(({ unit, path, intent, reason, suggestions: [best] }) => {
    const fix = best ? ` Perhaps ${best.intent} ${best.path}.` : ''
    return `${unit} cannot ${intent} ${path}. ${reason}${fix}`
  })
  return { step: 'edit', message: [...lines, next.message].join(' ') }
}

function isTimeUp({ signal }: ApiCall, deadline: number): boolean {
  return Date.now() >= deadline || signal.aborted || stopping.aborted
}

/** What `look` gives once it `isReady`, or when the time is up. */
export async function waitFor<Value>(
  call: ApiCall,
  seconds: number,
  look: () => Promise<Value>,
  isReady: (value: Value) => boolean,
): Promise<Value> {
  const deadline = Date.now() + seconds * 1000
  for (;;) {
    const value = await look()
    if (isReady(value) || isTimeUp(call, deadline)) return value
    await sleep(LOOK_EVERY_MS)
  }
}

/** For a job whose result is all that there is to answer with, so that REST waits for it too. */
export async function waitForWorker<Value>(call: ApiCall, look: () => Promise<Value | null>): Promise<Value> {
  return (
    (await waitFor(call, WORKER_SECONDS, look, (value) => value !== null)) ??
    refuse('unavailable', 'The worker is busy, or is still indexing the repository. Try again in a minute.')
  )
}

async function untilChanged(call: ApiCall, { id, revision }: Plan, deadline: number): Promise<void> {
  do await sleep(LOOK_EVERY_MS)
  while (!isTimeUp(call, deadline) && (await call.db.plan.count({ where: { id, revision } })) === 1)
}

type Loaded = Awaited<ReturnType<typeof loadPlan>>

/** The plan once it `isReady`, or as it stands when the time is up. */
export async function watchPlan(
  call: ApiCall,
  key: string,
  seconds: number,
  isReady: (loaded: Loaded) => boolean,
): Promise<Loaded> {
  const deadline = Date.now() + seconds * 1000
  for (;;) {
    const loaded = await loadPlan(call, key)
    if (isTimeUp(call, deadline) || isReady(loaded)) return loaded
    await untilChanged(call, loaded.plan, deadline)
  }
}

/** The plan once it has left the steps that are waited out, or as it stands when the time is up. */
export async function settledPlan(
  call: ApiCall,
  key: string,
  wait = call.defaultWait,
  waitedOut: Next['step'][] = ['wait'],
): Promise<PlanShape> {
  const isSettled = ({ plan, rules }: Loaded): boolean => !waitedOut.includes(adviceOn(plan, rules.policy, '').step)
  const { plan, repository, rules, targetHead } = await watchPlan(call, key, wait, isSettled)
  const shown = presentPlan(call.workspace, plan, repository, rules, targetHead)
  if (plan.status === 'open' && plan.targetBranch && targetHead.commit === null) {
    const message = `${branchIsGone(plan.targetBranch)} Call list_branches, then set_plan_target.`
    return { ...shown, next: { step: 'edit', message } }
  }
  return { ...shown, next: await withRefuted(call, plan, shown.next) }
}

export async function actAndSettle(
  call: ApiCall,
  key: string,
  commandsOf: CommandsOf,
  wait?: number,
): Promise<PlanShape> {
  await act(call, key, commandsOf)
  return settledPlan(call, key, wait)
}
