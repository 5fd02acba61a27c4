import { randomUUID } from 'node:crypto'
import { unitLabel, type UnitFile } from '@/lib/engine/artifacts/design'
import { WHOLE_PLAN } from '@/lib/engine/comments/subject'
import type { CommandInput } from '@/lib/engine/plan/decide'
import { nextStep, type NextStep } from '@/lib/engine/plan/next-step'
import type { Person } from '@/lib/engine/plan/person'
import type { Phase } from '@/lib/engine/plan/phases'
import type { Plan } from '@/lib/engine/plan/plan'
import { actOnPlan } from '@/lib/server/api/act-on-plan'
import { editCommands, partVersion } from '@/lib/server/api/plan-edits'
import { addComment } from '@/lib/server/comments/comments'
import { importPlan, readImport, startImport } from '@/lib/server/imports/import-plan'
import { commandPlan } from '@/lib/server/plans/command-plan'
import { createPlan } from '@/lib/server/plans/create-plan'
import { readPlan } from '@/lib/server/plans/read-plan'
import { until, type Team } from './team'

type Opening = Omit<Parameters<typeof createPlan.perform>[1], 'repositoryId' | 'idempotencyKey'>

export interface DemoUnit {
  name: string
  files: UnitFile[]
}

/** One plan, worked on as people do: each step is an operation, and the worker does the drafts and checks. */
export class DemoPlan {
  private constructor(
    private readonly team: Team,
    private readonly author: Person,
    readonly id: string,
    readonly key: string,
  ) {}

  static async start(team: Team, author: Person, opening: Opening): Promise<DemoPlan> {
    const { db, repositoryId } = team
    const input = { repositoryId, idempotencyKey: randomUUID(), ...opening }
    const { id, key } = await createPlan.perform({ db, caller: author }, input)
    return new DemoPlan(team, author, id, key)
  }

  static async import(team: Team, author: Person, text: string): Promise<DemoPlan> {
    const { db, workspace, repositoryId } = team
    const call = { db, caller: author }
    const { id: importId } = await startImport.perform(call, { repositoryId, text })
    await until('an import', async () => (await readImport.perform(call, { workspace, importId })).result)
    const { id, key } = await importPlan.perform(call, { workspace, importId })
    return new DemoPlan(team, author, id, key)
  }

  /** The plan once no draft or check is under way and it `isReady`. */
  settled(isReady: (plan: Plan) => boolean = () => true): Promise<{ plan: Plan; next: NextStep }> {
    const { db, workspace } = this.team
    return until(`plan ${this.key}`, async () => {
      // Reading the whole plan at every look would take the processor from the worker. A job's key is its payload.
      const jobs =
        await db.$executeRaw`SELECT FROM graphile_worker.jobs WHERE strpos(key, ${this.id}) > 0 AND run_at <= now()`
      if (jobs > 0) return false
      const { plan, rules } = await readPlan.perform({ db, caller: this.author }, { workspace, key: this.key })
      const next = nextStep(plan, rules.policy)
      return next.step !== 'drafting' && next.step !== 'running' && isReady(plan) && { plan, next }
    })
  }

  async send(command: CommandInput, caller = this.author): Promise<void> {
    await commandPlan.perform({ db: this.team.db, caller }, { planId: this.id, idempotencyKey: randomUUID(), command })
  }

  async comment(text: string, caller = this.author): Promise<void> {
    const input = { planId: this.id, commentId: randomUUID(), to: WHOLE_PLAN, text }
    await addComment.perform({ db: this.team.db, caller }, input)
  }

  /** Goes on through pauses until the plan is in this phase, is blocked, or waits for its sign-off. */
  async advanceTo(phase: Phase): Promise<Plan> {
    for (;;) {
      const { plan, next } = await this.settled()
      if (plan.phase === phase || next.step === 'blocked' || next.step === 'sign-off') return plan
      await this.send({ type: 'advance', from: plan.phase })
    }
  }

  /** Replaces the drafted units with these, each after the one before it. They share out the success criteria in turn. */
  async design(...wanted: DemoUnit[]): Promise<void> {
    await this.advanceTo('develop')
    const { db, workspace } = this.team
    const edit = actOnPlan((plan, _policy, members) => {
      const { units: drafted = [], nextUnitNumber = 1 } = plan.design ?? {}
      const criteria = plan.scope?.successCriteria.map(({ text }) => text) ?? []
      const labels = wanted.map((_, at) => unitLabel(drafted[at] ?? { number: nextUnitNumber + at - drafted.length }))
      const units = wanted.map(({ name, files }, at) => ({
        ...(drafted[at] && { id: labels[at], version: partVersion(plan, `unit.${drafted[at].id}`) }),
        name,
        goal: `${name}.`,
        files,
        criteria: criteria.slice(at, at === wanted.length - 1 ? undefined : at + 1),
        dependencies: labels.slice(0, at).slice(-1),
      }))
      const removeUnits = drafted.slice(wanted.length).map(unitLabel)
      return editCommands(plan, { units, removeUnits }, members, this.author)
    })
    await edit.perform({ db, caller: this.author }, { workspace, key: this.key, idempotencyKey: randomUUID() })
  }

  async createTasks(): Promise<Plan> {
    await this.advanceTo('complete')
    await this.send({ type: 'createTasks' })
    return (await this.settled()).plan
  }
}
