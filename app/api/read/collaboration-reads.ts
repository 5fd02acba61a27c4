import { readCollisions } from '@/lib/server/operations/collisions/read-collisions'
import { readThreads } from '@/lib/server/operations/comments/read-threads'
import { countInbox } from '@/lib/server/operations/inbox/count-inbox'
import { listWebhooks } from '@/lib/server/operations/webhooks/list-webhooks'

export const collaborationReads = {
  collisions: readCollisions,
  inboxCount: countInbox,
  threads: readThreads,
  webhooks: listWebhooks,
}
