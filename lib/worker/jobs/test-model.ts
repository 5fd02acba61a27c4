import { z } from 'zod'
import { askFor } from '@/lib/drafting/llm/ask-for'
import type { Database } from '@/lib/server/core/database/client'
import type { JobNamed } from '@/lib/server/core/jobs'
import { announce } from '@/lib/server/live/announce'
import { providerModel } from '@/lib/server/llm/provider-model'
import { connectionTo } from '@/lib/server/llm/stored-provider'
import { failureMessage } from './job-failure'

const PROMPT = { instructions: 'Answer with JSON and nothing else.', material: 'Answer with {"ok": true}.' }

/** Asks a provider for one word of JSON, and tells it nothing of any plan. */
export async function testModel(db: Database, job: JobNamed<'test-model'>, shutdown: AbortSignal): Promise<void> {
  const { workspaceId, version } = job
  const where = { workspaceId, version }
  const provider = await db.modelProvider.findFirst({ where })
  if (!provider) return
  let testFailure: string | null = null
  try {
    await askFor(providerModel(connectionTo(provider)), PROMPT, z.object({ ok: z.boolean() }), shutdown)
  } catch (error) {
    shutdown.throwIfAborted()
    testFailure = failureMessage(error, job)
  }
  await db.$transaction(async (tx) => {
    await tx.modelProvider.updateMany({ where, data: { testStatus: testFailure ? 'failed' : 'passed', testFailure } })
    await announce(tx, { topic: 'workspace', workspaceId })
  })
}
