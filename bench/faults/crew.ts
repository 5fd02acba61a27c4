import { randomUUID } from 'node:crypto'
import { setTimeout as delay } from 'node:timers/promises'
import { fetchRead, sendCommand } from '@/bench/cluster/plan-page'
import type { Member } from '@/bench/cluster/seed'
import { poll } from '@/lib/cli/poll'
import { applyPatch } from '@/lib/engine/live/patch'
import type { CommandInput } from '@/lib/engine/plan/decide'
import { versionOf } from '@/lib/engine/plan/fields'
import type { Plan } from '@/lib/engine/plan/plan'
import { Refused } from '@/lib/engine/refusal'
import { EXPORT_PROBLEM } from '@/lib/grounding/testing/shop'
import { browserAt, callRest, untilAnswered, type RestRequest, type Servers } from './client'
import { MISSING_PATH, type Fact } from './history'

const PAUSE_MS = 100
/** After so many tries, or so long a wait, the publish is left for the history to count as lost. */
const PUBLISH_TRIES = 5
const PUBLISH_MS = 300_000

export interface Shift extends Servers {
  workspace: string
  promised: Fact[]
  isOver: () => boolean
}

interface Standing {
  id: string
  phase: string
  next: { step: string }
}

interface Browser {
  read: (key: string) => Promise<Plan>
  send: (plan: Plan, command: CommandInput) => Promise<Plan>
}

function memberAt(shift: Shift, { cookie }: Member): Browser {
  const { workspace } = shift
  const read = (key: string): Promise<Plan> =>
    untilAnswered(shift, async (url) => (await fetchRead(browserAt(url, cookie), 'plan', { workspace, key })).plan)
  return {
    read,
    async send(plan, command) {
      const [address, once] = [{ workspace, key: plan.key, planId: plan.id }, randomUUID()]
      const { from, patch } = await untilAnswered(shift, (url) =>
        sendCommand(browserAt(url, cookie), address, command, once),
      )
      return from === plan.revision ? applyPatch(plan, patch) : read(plan.key)
    },
  }
}

/** Nobody else edits this member's field, so a refusal means that a repeat was not recognised, and ends the run. */
export async function keepEditing(shift: Shift, member: Member, key: string, field: string): Promise<void> {
  const { read, send } = memberAt(shift, member)
  let plan = await read(key)
  while (!shift.isOver()) {
    const value = `Keep each export. ${randomUUID()}`
    plan = await send(plan, { type: 'edit', field, value, version: versionOf(plan, field) })
    shift.promised.push(`edit ${value}`)
    await delay(PAUSE_MS)
  }
}

/**
 * An agent takes plan after plan from a request to a published, finished task. Two plans in three get a path that
 * does not exist, which the agent tries to get past the last gate; a teammate approves a skip for one of those.
 */
export async function keepPlanning(shift: Shift, token: string, teammate: Member, first: number): Promise<void> {
  const { promised } = shift
  const person = memberAt(shift, teammate)
  function call<Answer = Standing>(method: RestRequest['method'], path: string, body?: object): Promise<Answer> {
    const request = { method, path, body, idempotencyKey: randomUUID() }
    return untilAnswered(shift, (url) => callRest(url, token, request)) as Promise<Answer>
  }

  async function plantPath(key: string): Promise<void> {
    const plan = await person.read(key)
    const [unit] = plan.design?.units ?? []
    if (!unit || unit.files.some(({ path }) => path === MISSING_PATH)) return
    const [field, value] = [`unit.${unit.id}.files`, [...unit.files, { path: MISSING_PATH, intent: 'modify' }]]
    await person.send(plan, { type: 'edit', field, value, version: versionOf(plan, field) })
  }

  async function getSkipApproved(key: string): Promise<void> {
    const reason = `That file is generated. ${randomUUID()}`
    await call('POST', `/plans/${key}/skips`, { reason })
    promised.push(`skip ${reason}`)
    while (!(await approveSkip(key))) await delay(PAUSE_MS)
  }

  /** False if the gate ran again between reading and deciding, which takes another look. */
  async function approveSkip(key: string): Promise<boolean> {
    const plan = await person.read(key)
    const { id: justificationId = '', hash = '' } = plan.justifications.at(-1) ?? {}
    const seen = { hash, runId: plan.gates.deliver.last?.runId ?? null }
    const decided = await person
      .send(plan, { type: 'decideJustification', justificationId, approve: true, comment: '', ...seen })
      .catch(whenRefused(null, 'stale'))
    if (decided) promised.push(`approval ${justificationId}`)
    return decided !== null
  }

  async function finishTasks(key: string): Promise<void> {
    await call('POST', `/plans/${key}/tasks`, {})
    promised.push(`tasks ${key}`)
    const claim = (): Promise<string[]> =>
      call('POST', `/plans/${key}/claims`, {}).then(({ id }) => [id.replace(`${key}-`, '')], whenRefused([]))
    for (const label of (await Promise.all([claim(), claim()])).flat()) {
      promised.push(`claim ${key} ${label}`)
      await call('PATCH', `/plans/${key}/tasks/${label}`, { status: 'completed' })
      promised.push(`done ${key} ${label}`)
    }
    await publish(key)
  }

  /** A publish that the board says has failed, as when git stalls, is asked for again, as a person would. */
  async function publish(key: string): Promise<void> {
    for (let tries = 0; tries < PUBLISH_TRIES; tries++) {
      await call('POST', `/plans/${key}/publish`, {})
      const ended = await poll(async () => {
        await call('GET', `/plans/${key}?wait=2`)
        const { publishing } = await person.read(key)
        return publishing.job === null && publishing
      }, PUBLISH_MS)
      if (!ended || ended.failure === null) break
      shift.retries.otherRetries++
    }
    promised.push(`publish ${key}`)
  }

  async function carry(key: string, fate: 'sound' | 'blocked' | 'approved'): Promise<void> {
    while (!shift.isOver()) {
      const { phase, next } = await call('GET', `/plans/${key}?wait=2`)
      if (next.step === 'create-tasks') return finishTasks(key)
      if (next.step === 'wait') continue
      if (phase === 'develop' && fate !== 'sound') await plantPath(key)
      const text = `Moving on from ${phase}. ${randomUUID()}`
      await call('POST', `/plans/${key}/comments`, { text })
      promised.push(`comment ${text}`)
      await call('POST', `/plans/${key}/advance`, { from: phase }).catch(whenRefused(null))
      if (next.step === 'advance') continue
      if (phase !== 'deliver' || fate === 'blocked') return
      await getSkipApproved(key)
    }
  }

  for (let number = first; !shift.isOver(); number++) {
    const request = `${EXPORT_PROBLEM}. Reference: ${randomUUID()}`
    const { id } = await call('POST', '/plans', { request, mode: 'autopilot', pace: 'full' })
    promised.push(`plan ${request}`)
    await carry(id, (['approved', 'blocked', 'sound'] as const)[number % 3] ?? 'sound')
  }
}

function whenRefused<T>(instead: T, code = 'conflict'): (error: unknown) => T {
  return (error) => {
    if (error instanceof Refused && error.refusal.code === code) return instead
    throw error
  }
}
