import { issueSetupLink } from '@/lib/server/accounts/setup-link'
import { database } from '@/lib/server/core/database/client'

// A process of its own, because the launcher runs before the Prisma client has been generated.
process.stdout.write((await issueSetupLink(database())) ?? '')
await database().$disconnect()
