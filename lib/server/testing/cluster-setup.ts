import type { TestProject } from 'vitest/node'
import { startThrowawayCluster } from '@/lib/cli/postgres/throwaway-cluster'
import { migrationsFolder } from '@/lib/cli/project-root'
import { ensureDatabase } from '@/lib/server/core/database/administration'
import { migrate } from '@/lib/server/core/database/migrate'

declare module 'vitest' {
  interface ProvidedContext {
    cluster: { url: string; template: string }
  }
}

/** Once a run: a cluster with a migrated template, from which each test clones its database. */
export default async function setUpCluster(project: TestProject) {
  const { url, stop } = await startThrowawayCluster()
  try {
    await migrate(await ensureDatabase(url, 'migrated'), migrationsFolder)
  } catch (error) {
    await stop()
    throw error
  }
  project.provide('cluster', { url, template: 'migrated' })
  return stop
}
