import { ANSWER_SCHEMAS } from '@/lib/drafting/llm/answers'
import { askFor } from '@/lib/drafting/llm/ask-for'
import type { Plan } from '@/lib/engine/plan/plan'
import type { Database } from '@/lib/server/core/database/client'
import type { Prisma } from '@/lib/server/core/database/generated/client'
import { storable } from '@/lib/server/core/database/storable'
import type { JobNamed } from '@/lib/server/core/jobs'
import { announce } from '@/lib/server/live/announce'
import { requestFromRow, type StoredRequest } from '@/lib/server/llm/change-requests'
import { providerModel } from '@/lib/server/llm/provider-model'
import { connectionTo, requireProvider } from '@/lib/server/llm/stored-provider'
import { planFromState } from '@/lib/server/plans/load-plan'
import { ensureClone } from '@/lib/server/repositories/ensure-clone'
import { threads } from '@/lib/worker/thread/pool'
import { failureMessage } from './job-failure'
import { watchWanted } from './watch-wanted'

interface Work extends StoredRequest {
  plan: Plan
  workspaceId: string
  repositoryId: string
}

type Outcome = Prisma.ModelRequestUpdateManyMutationInput

async function nextStep(db: Database, work: Work, signal: AbortSignal): Promise<Outcome> {
  const { plan, purpose, prompt } = work
  const place = await ensureClone(db, work.repositoryId, prompt?.commit ?? plan, signal)
  if (!prompt) {
    const written = await threads.use(place.indexDir, signal, (thread) =>
      thread.call('writePrompt', { place, plan, purpose }, { signal }),
    )
    return { status: 'ready', prompt: storable(written) }
  }
  const model = providerModel(connectionTo(await requireProvider(db, work.workspaceId, work.providerVersion)))
  const answer = await askFor(model, prompt, ANSWER_SCHEMAS[purpose], signal)
  const suggestions = await threads.use(place.indexDir, signal, (thread) =>
    thread.call('groundSuggestions', { place, plan, answer }, { signal }),
  )
  return { status: 'answered', suggestions: storable(suggestions), basis: {} }
}

/** Writes a request's prompt or, once a person has sent it, gets its answer. It never touches the plan. */
export async function askModel(db: Database, job: JobNamed<'ask-model'>, shutdown: AbortSignal): Promise<void> {
  const where = { id: job.requestId, status: job.status }
  const row = await db.modelRequest.findFirst({
    where,
    include: { plan: { select: { key: true, workspaceId: true, repositoryId: true } } },
  })
  if (!row) return
  const { key: planKey, workspaceId, repositoryId } = row.plan
  const work = { ...requestFromRow(row), plan: planFromState(row.basis), workspaceId, repositoryId }

  const watch = watchWanted(async () => (await db.modelRequest.count({ where: { id: row.id } })) > 0)
  let outcome: Outcome
  try {
    outcome = await nextStep(db, work, AbortSignal.any([shutdown, watch.signal]))
  } catch (error) {
    shutdown.throwIfAborted()
    if (watch.signal.aborted) return
    outcome = { status: 'failed', failure: failureMessage(error, job) }
  } finally {
    await watch.stop()
  }
  await db.$transaction(async (tx) => {
    const { count } = await tx.modelRequest.updateMany({ where, data: outcome })
    if (count > 0 && outcome.status === 'answered') {
      await tx.modelRequest.deleteMany({ where: { planId: row.planId, purpose: row.purpose, id: { not: row.id } } })
    }
    await announce(tx, { topic: 'plan', workspaceId, planKey })
  })
}
