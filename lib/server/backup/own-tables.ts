import type pg from 'pg'
import type { Migration } from '@/lib/server/core/database/migrate'

export interface Table {
  name: string
  /** Without those that the database computes. */
  columns: { name: string; type: string }[]
}

/** The tables that migrations made. Whatever else the operator keeps in the database is left alone. */
export async function ownTables(client: pg.Client, migrations: Migration[]): Promise<Table[]> {
  const { rows } = await client.query<Table>(`
    SELECT relname AS name,
      json_agg(json_build_object('name', attname, 'type', format_type(atttypid, atttypmod)) ORDER BY attname) AS columns
    FROM pg_class JOIN pg_attribute ON attrelid = pg_class.oid
    WHERE relkind = 'r' AND relnamespace = to_regnamespace(quote_ident(current_schema()))
      AND attnum > 0 AND NOT attisdropped AND attgenerated = ''
    GROUP BY relname ORDER BY relname`)
  return rows.filter(({ name }) => migrations.some(({ sql }) => sql.includes(`"${name}"`)))
}
