import { randomUUID } from 'node:crypto'
import type { Person } from '@/lib/engine/plan/person'
import { PHASES } from '@/lib/engine/plan/phases'
import type { Plan } from '@/lib/engine/plan/plan'
import { planKey } from '@/lib/engine/plan/start-plan'
import { COMMIT, makeDesign, makePlan, makeUnit } from '@/lib/engine/testing/make-plan'
import { startSession } from '@/lib/server/auth/session'
import { commandContextOf, rulesOf } from '@/lib/server/plans/rules-of'
import { storeDecision } from '@/lib/server/plans/store-decision'
import type { Cluster } from './cluster'

const UNITS = 8
const SOURCE_FILES = 5_000
const PLANS_A_DAY = 20
const BATCH = 250

export interface Member extends Person {
  cookie: string
}

export interface Seeded {
  slug: string
  workspaceId: string
  repositoryId: string
  members: Member[]
}

/** A workspace of signed-in members. Its repository is only a row: nothing here runs a gate. */
export async function seedWorkspace(
  { db, secret, instances }: Omit<Cluster, 'stop'>,
  memberCount: number,
): Promise<Seeded> {
  const people = Array.from({ length: memberCount }, (_, index) => ({ id: randomUUID(), name: `Member ${index + 1}` }))
  await db.user.createMany({ data: people.map((person) => ({ ...person, email: `${person.id}@example.test` })) })
  const { id: workspaceId, slug } = await db.workspace.create({
    data: { name: 'Team', slug: 'team', allowSelfApproval: false },
  })
  await db.membership.createMany({
    data: people.map(({ id }, index) => ({ workspaceId, userId: id, role: index === 0 ? 'owner' : 'member' })),
  })
  const head = { branch: 'main', headBranch: 'main', headCommit: COMMIT }
  const { id: repositoryId } = await db.repository.create({
    data: { workspaceId, name: 'shop', kind: 'local', location: instances[0].dataDir, status: 'ready', ...head },
  })
  const members: Member[] = []
  for (const person of people) {
    const { name, value } = await startSession(db, person.id, { secret, publicUrl: instances[0].url })
    members.push({ ...person, cookie: `${name}=${value}` })
  }
  return { slug, workspaceId, repositoryId, members }
}

const design = makeDesign(Array.from({ length: UNITS }, (_, index) => makeUnit(index + 1)))
const templates = PHASES.map((phase) => makePlan(phase, { design }))

/** Plans take the phases in turn, and their units spread over the files, so that some collide. */
function planNumbered(number: number): Plan {
  const plan = structuredClone(templates[number % templates.length]) as Plan
  const at = new Date(Date.UTC(2024, 0, 1) + (number * 86_400_000) / PLANS_A_DAY).toISOString()
  for (const unit of plan.design?.units ?? []) {
    unit.files = [{ path: `src/file${(number * 31 + unit.number * 613) % SOURCE_FILES}.ts`, intent: 'modify' }]
  }
  const key = planKey(at.slice(0, 10), (number % PLANS_A_DAY) + 1)
  return { ...plan, id: randomUUID(), key, title: `${plan.title} ${number}`, createdAt: at, updatedAt: at }
}

/** Stores the plans numbered `from` up to `to` as a command would, with all that is derived from them. */
export async function seedPlans({ db }: Cluster, place: Seeded, from: number, to: number): Promise<void> {
  const commandContext = commandContextOf(await rulesOf(db, place.repositoryId), null)
  for (let first = from; first < to; first += BATCH) {
    await db.$transaction(
      async (tx) => {
        for (let number = first; number < Math.min(first + BATCH, to); number++)
          await storeDecision(tx, place, { plan: planNumbered(number), events: [], jobs: [] }, commandContext)
      },
      { timeout: 600_000 },
    )
  }
  // As autovacuum would have, in the months that a real workspace takes to grow.
  await db.$executeRaw`VACUUM ANALYZE`
}
