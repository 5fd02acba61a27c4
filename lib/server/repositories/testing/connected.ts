import { makeOrigin } from '@/lib/repo/remote/testing/make-remote'
import type { Files } from '@/lib/repo/testing/make-repository'
import type { Database } from '@/lib/server/core/database/client'
import { connectRepository } from '@/lib/server/repositories/connect'
import { fetchRepository } from '@/lib/server/repositories/fetch'
import { listRepositories } from '@/lib/server/repositories/browse'
import { makeTeam } from '@/lib/server/testing/team'
import { syncRepository } from '@/lib/worker/jobs/sync-repository'

type ConnectInput = Omit<Parameters<typeof connectRepository.perform>[1], 'workspace'>

/** Connects a repository as the admin of a new team. Nothing is fetched until `work` runs the queued job. */
export async function connect(db: Database, input: ConnectInput) {
  const team = await makeTeam(db)
  const [asAdmin, workspace] = [{ db, caller: team.admin }, team.workspace.slug]
  const { id: repositoryId } = await connectRepository.perform(asAdmin, { workspace, ...input })
  const view = async () => (await listRepositories.perform(asAdmin, { workspace }))[0]!

  async function work(signal = new AbortController().signal) {
    await syncRepository(db, { name: 'sync-repository', repositoryId }, signal)
    return view()
  }

  async function fetch() {
    await fetchRepository.perform(asAdmin, { repositoryId })
    return work()
  }

  return { team, asAdmin, workspace, repositoryId, view, work, fetch }
}

/** A folder that has been connected, fetched and indexed. Without files it is empty. */
export async function connectedFolder(db: Database, files?: Files) {
  const origin = await makeOrigin(files)
  const connected = await connect(db, { location: origin.dir, allowEmpty: true })
  await connected.work()
  return { origin, ...connected }
}

/** Empties the queue, and returns the names of the jobs that were in it. */
export async function takeJobs(db: Database) {
  const jobs = await db.$queryRaw<
    { name: string }[]
  >`SELECT task_identifier AS name FROM graphile_worker.jobs ORDER BY id`
  await db.$executeRaw`SELECT graphile_worker.complete_jobs(array(SELECT id FROM graphile_worker.jobs))`
  return jobs.map(({ name }) => name)
}
