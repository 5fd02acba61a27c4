import type { Person } from '@/lib/engine/plan/plan'
import { database, type Database } from '@/lib/server/database/client'
import { authFor } from './auth'

/** Who sent a request with these headers, or null if they are not signed in. */
export async function callerOf(headers: Headers, db: Database = database()): Promise<Person | null> {
  const session = await authFor(db).api.getSession({ headers })
  return session && { id: session.user.id, name: session.user.name }
}
