import { withConnection } from '@/lib/server/core/database/administration'

/** Every row, rule and queued job of a database, read in another way than a backup reads them. */
export function contentsOf(databaseUrl: string) {
  return withConnection(databaseUrl, async (client) => {
    const all = async (sql: string) => (await client.query(sql)).rows
    const tables: Record<string, Record<string, unknown>[]> = {}
    for (const { tablename } of await all(
      `SELECT tablename FROM pg_tables
       WHERE schemaname = 'public' AND tablename NOT IN ('_prisma_migrations', 'WorkerHeartbeat')`,
    )) {
      const rows = await all(`SELECT to_jsonb(r) AS row FROM "${tablename}" r ORDER BY to_jsonb(r)::text COLLATE "C"`)
      tables[tablename] = rows.map(({ row }) => row)
    }
    return {
      tables,
      jobs: await all('SELECT task_identifier, key, run_at, max_attempts FROM graphile_worker.jobs ORDER BY key'),
      rules: await all(`
        SELECT conname AS name, pg_get_constraintdef(oid) AS rule FROM pg_constraint
        WHERE connamespace = 'public'::regnamespace
        UNION SELECT tgname, tgenabled::text FROM pg_trigger WHERE NOT tgisinternal ORDER BY 1, 2`),
    }
  })
}
