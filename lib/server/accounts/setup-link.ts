import { isLoopback } from '@/lib/server/auth/settings'
import type { Database, Transaction } from '@/lib/server/core/database/client'
import { environment } from '@/lib/server/core/environment'
import { hashToken, newToken } from './link-token'

export type SetupState = 'open' | 'wrong_link' | 'done'

/** The first account is the owner's, and accounts are never deleted. */
async function hasOwner(db: Transaction): Promise<boolean> {
  return (await db.user.findFirst({ select: { id: true } })) !== null
}

/** The operator is whoever runs the server. They alone saw the setup link, so the first account is theirs. */
export async function isOperator(db: Transaction, userId: string): Promise<boolean> {
  return (await db.user.findFirst({ orderBy: { createdAt: 'asc' }, select: { id: true } }))?.id === userId
}

/** A link that makes the owner's account, or null once there is one. Until then, earlier links work too. */
export async function issueSetupLink(db: Database): Promise<string | null> {
  if (await hasOwner(db)) return null
  const token = newToken()
  await db.setupLink.create({ data: { tokenHash: hashToken(token) } })
  return `${environment().publicUrl}/setup/${token}`
}

export async function setupStateOf(db: Transaction, token: string): Promise<SetupState> {
  if (await hasOwner(db)) return 'done'
  return (await db.setupLink.findUnique({ where: { tokenHash: hashToken(token) } })) ? 'open' : 'wrong_link'
}

/** A link to send to someone. A loopback address would not reach them, so then it is left for the browser to complete. */
export function linkTo(path: string): string {
  const { publicUrl } = environment()
  return isLoopback(new URL(publicUrl)) ? path : publicUrl + path
}
