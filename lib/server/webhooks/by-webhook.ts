import { z } from 'zod'
import { idSchema } from '@/lib/engine/limits'
import type { Database } from '@/lib/server/database/client'

export const webhookInput = z.object({ webhookId: idSchema })

export async function byWebhook(db: Database, { webhookId }: { webhookId: string }): Promise<string | null> {
  const webhook = await db.webhook.findUnique({ where: { id: webhookId }, select: { workspaceId: true } })
  return webhook?.workspaceId ?? null
}
