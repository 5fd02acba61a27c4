import path from 'node:path'
import { waitUntilHealthy } from '@/lib/cli/launcher/readiness'
import { database } from '@/lib/server/core/database/client'
import { environment } from '@/lib/server/core/environment'
import { makePlans } from './plans'
import { DemoRepository } from './repository'
import { serveSignInLink } from './sign-in-link'
import { ACCOUNTS, assembleTeam } from './team'

// A process of its own, because the launcher runs before the Prisma client has been generated.
const { publicUrl, localRoots } = environment()
const repository = await DemoRepository.create(path.join(localRoots[0] ?? '', 'bike-rental'))
const team = await assembleTeam(database(), repository.folder)
await makePlans(team, repository)
await waitUntilHealthy(publicUrl, { withWorker: true }, new AbortController().signal)
const { lead, engineer, product } = ACCOUNTS
const link = await serveSignInLink(team, lead.email, publicUrl)

console.log(`
The demo is ready. This link signs you in as ${lead.name}, who leads a made-up team:

  ${link}

In two minutes:
  1. Open “Limit a member to two reservations”. An agent wrote it, and its check found a wrong path. Pick the fix.
  2. Open the Inbox. An override and a sign-off wait for you, each beside its evidence.
  3. Open “Refuse to rent out a bike that needs repair”. See what its commits did, and what they left out.
  4. Choose New plan, and type: Sort the bike search by battery level.

To be someone else, sign in from a private window as ${engineer.email} or ${product.email}, with ${team.password}
The repository is ${repository.folder}. Commit to it, and the plans follow at the next fetch.
Ctrl-C stops the demo and removes all of it.
`)
