import { readFileSync } from 'node:fs'
import path from 'node:path'
import { Product } from '@/e2e/harness/product'
import { openDatabase, type Database } from '@/lib/server/core/database/client'

export interface Cluster {
  /** The first also runs the worker and the database. Each can be stopped, killed and started again. */
  instances: [Product, ...Product[]]
  db: Database
  secret: string
  stop: () => Promise<void>
}

/** Production instances on one throw-away PostgreSQL, each started by the real launcher. */
export async function startCluster(count: number): Promise<Cluster> {
  const variables = { GROUNDPLAN_FETCH_MINUTES: '0' }
  const first = await Product.create(variables)
  const instances: Cluster['instances'] = [first]
  async function dispose(): Promise<void> {
    for (const instance of instances.toReversed()) await instance.dispose()
  }
  try {
    await first.start()
    const secret = readFileSync(path.join(first.dataDir, 'secret'), 'utf8').trim()
    while (instances.length < count) {
      const next = await Product.create({ ...variables, DATABASE_URL: first.database.url, GROUNDPLAN_SECRET: secret })
      instances.push(next)
      next.flags = ['--only', 'web']
      await next.start()
    }
    const db = openDatabase(first.database.url)
    return { instances, db, secret, stop: () => db.$disconnect().finally(dispose) }
  } catch (error) {
    await dispose()
    throw error
  }
}
