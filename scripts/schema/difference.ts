import { readdirSync, readFileSync } from 'node:fs'
import path from 'node:path'
import { PrismaPg } from '@prisma/adapter-pg'
import { bindMigrationAwareSqlAdapterFactory } from '@prisma/driver-adapter-utils'
import pg from 'pg'
import { startThrowawayCluster } from '@/lib/cli/postgres/throwaway-cluster'
import { migrate } from '@/lib/server/core/database/migrate'
import { SchemaEngine } from './wasm-engine'

const { CHAR, BPCHAR } = pg.types.builtins
const DIFFERENT = 2

/** The catalog's one-byte "char" is a type that Prisma's adapter refuses, so its columns are passed off as char(n). */
function catalogPool(connectionString: string): pg.Pool {
  const pool = new pg.Pool({ connectionString })
  pool.on('connect', (client) => {
    client.connection.prependListener('rowDescription', ({ fields }: { fields: pg.FieldDef[] }) => {
      for (const field of fields) if (field.dataTypeID === CHAR.valueOf()) field.dataTypeID = BPCHAR
    })
  })
  return pool
}

/** The SQL that leads from a Prisma folder's migrations to its schema, or null when they agree. */
export async function schemaDifference(prismaFolder: string): Promise<string | null> {
  const files = readdirSync(prismaFolder, { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith('.prisma'))
    .sort()
    .map((file) => ({ path: file, content: readFileSync(path.join(prismaFolder, file), 'utf8') }))
  const cluster = await startThrowawayCluster()
  const pool = catalogPool(cluster.url)
  try {
    await migrate(cluster.url, path.join(prismaFolder, 'migrations'))
    const engine = await SchemaEngine.new(
      { datamodels: files.map((file) => [file.path, file.content]) },
      () => undefined,
      bindMigrationAwareSqlAdapterFactory(new PrismaPg(pool)),
    )
    const result = await engine.diff({
      from: { tag: 'schemaDatasource', files, configDir: prismaFolder },
      to: { tag: 'schemaDatamodel', files },
      script: true,
      exitCode: true,
      filters: { externalTables: [], externalEnums: [] },
    })
    return result.exitCode === DIFFERENT ? (result.stdout ?? '') : null
  } finally {
    await pool.end()
    await cluster.stop()
  }
}
