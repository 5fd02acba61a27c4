import type { Plan } from '@/lib/engine/plan/plan'
import { makePlan } from '@/lib/engine/testing/make-plan'
import { makeOrigin } from '@/lib/repo/remote/testing/make-remote'
import type { Database } from '@/lib/server/core/database/client'
import { storePlan } from '@/lib/server/plans/testing/store-plan'
import { makeTeam } from '@/lib/server/testing/team'

export type Scene = Awaited<ReturnType<typeof makeScene>>
export type Origin = Awaited<ReturnType<typeof makeBranchedOrigin>>

export async function makeBranchedOrigin() {
  const origin = await makeOrigin()
  const commit = await origin.commit({ 'readme.txt': 'Exports are queued.' })
  await origin.git('branch', 'next')
  return { dir: origin.dir, commit }
}

/** Two workspaces, each with a repository. `addPlan` puts a plan in the team's, or in the one named. */
export async function makeScene(db: Database, origin: Origin) {
  const team = await makeTeam(db)
  const connect = async (workspaceId: string) => {
    const place = { kind: 'local', location: origin.dir, branch: 'main', headCommit: origin.commit } as const
    const branches = {
      create: ['main', 'next'].map((name) => ({ name, commit: origin.commit, committedAt: new Date() })),
    }
    return (await db.repository.create({ data: { workspaceId, name: 'shop', status: 'ready', branches, ...place } })).id
  }
  const [repositoryId, otherRepositoryId] = [await connect(team.workspace.id), await connect(team.otherWorkspace.id)]
  const addPlan = async (plan: Plan = makePlan(), into = repositoryId) => {
    await storePlan(db, into, plan)
    return plan.id
  }
  return { db, team, origin, workspace: team.workspace.slug, repositoryId, otherRepositoryId, addPlan }
}

/** A digest of each table, the job queue included. */
export async function everyRow(db: Database) {
  const tables = await db.$queryRaw<{ name: string }[]>`
    SELECT format('%I.%I', schemaname, tablename) AS name FROM pg_tables
    WHERE schemaname IN ('public', 'graphile_worker')`
  const digests = tables.map(
    ({ name }) => `SELECT '${name}' AS name, md5(string_agg(r::text, '' ORDER BY r::text)) AS rows FROM ${name} r`,
  )
  return db.$queryRawUnsafe(`${digests.join(' UNION ALL ')} ORDER BY name`)
}
