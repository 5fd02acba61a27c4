import { createHmac } from 'node:crypto'
import { prismaAdapter } from 'better-auth/adapters/prisma'
import { betterAuth } from 'better-auth/minimal'
import type { Auth, BetterAuthOptions } from 'better-auth/types'
import type { Database } from '@/lib/server/database/client'
import { environment, type Environment } from '@/lib/server/environment'
import { log } from '@/lib/server/log'

export const PASSWORD_LENGTH = { min: 8, max: 128 } as const
const IDLE_SECONDS = 30 * 24 * 60 * 60

/** better-auth's routes are not mounted: operations call it, so there is no way to sign up beside theirs. */
export function createAuth(db: Database, { secret, publicUrl }: Pick<Environment, 'secret' | 'publicUrl'>): Auth {
  return betterAuth<BetterAuthOptions>({
    secret,
    baseURL: publicUrl,
    database: prismaAdapter(db, { provider: 'postgresql' }),
    emailAndPassword: { enabled: true, disableSignUp: true, maxPasswordLength: PASSWORD_LENGTH.max },
    session: { expiresIn: IDLE_SECONDS },
    advanced: {
      useSecureCookies: publicUrl.startsWith('https:'),
      // Cookies ignore ports, so two installations on one host need two names.
      cookiePrefix: `groundplan-${createHmac('sha256', secret).update('cookie name').digest('hex').slice(0, 8)}`,
    },
    telemetry: { enabled: false },
    logger: { level: 'error', log: (_level, message, cause: unknown) => log.error({ err: cause }, message) },
  })
}

const made = new WeakMap<Database, Auth>()

/** Made on first use: a build has neither the secret nor a database. */
export function authFor(db: Database): Auth {
  const auth = made.get(db) ?? createAuth(db, environment())
  made.set(db, auth)
  return auth
}
