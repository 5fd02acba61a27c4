import { call } from '@/app/_server/call'
import type { ReadOutput } from '@/app/api/read/reads'
import { getAccount } from '@/lib/server/accounts/own-account'

/** The account of whoever opened this page, or null if they are signed out. */
export async function visitor(): Promise<ReadOutput<'account'> | null> {
  const result = await call(getAccount, {})
  if (result.ok) return result.value
  if (result.refusal.code === 'unauthenticated') return null
  throw new Error(result.refusal.message)
}
