import { randomUUID } from 'node:crypto'
import { z } from 'zod'
import { LIMITS, requiredText, typedText } from '@/lib/engine/limits'
import { PROVIDER_KINDS } from '@/lib/engine/llm/request'
import { refuse } from '@/lib/engine/refusal'
import { recordChange } from '@/lib/server/accounts/record-change'
import { environment } from '@/lib/server/core/environment'
import { enqueue } from '@/lib/server/core/jobs'
import { bySlug, workspaceOperation } from '@/lib/server/core/operation'
import { receiverRoute } from '@/lib/server/core/outbound/receiver-address'
import { webProviderOf } from '@/lib/server/providers/web-search'
import { withWorkspaceLocked } from '@/lib/server/workspaces/lock-workspace'
import { recipientOf, requireProvider, sealKey } from './stored-provider'

export const readProviders = workspaceOperation({
  name: 'readProviders',
  role: 'viewer',
  input: z.object({ workspace: z.string() }),
  workspaceOf: bySlug,
  async run({ db, workspaceId }) {
    const provider = await db.modelProvider.findUnique({ where: { workspaceId } })
    return {
      model: provider && {
        ...recipientOf(provider),
        hasKey: provider.sealedKey !== null,
        testStatus: provider.testStatus,
        testFailure: provider.testFailure,
      },
      search: webProviderOf(environment())?.kind ?? null,
    }
  },
})

/** Members see the address, so it must hold no secret. The endpoint's own path is often pasted with it. */
function parseAddress(typed: string): string {
  const url = URL.canParse(typed) ? new URL(typed) : null
  if (!url || !['https:', 'http:'].includes(url.protocol)) {
    refuse('invalid', 'That is not a web address. Give the whole URL, such as https://example.com/v1.')
  }
  if (url.username || url.password || url.search) {
    refuse('invalid', 'Leave any name, password or query out of the address. The key has its own field.')
  }
  return url.origin + url.pathname.replace(/(?:\/chat\/completions|\/messages)?\/*$/, '')
}

export const setModelProvider = workspaceOperation({
  name: 'setModelProvider',
  role: 'admin',
  input: z.object({
    workspace: z.string(),
    kind: z.enum(PROVIDER_KINDS),
    address: typedText('An address', LIMITS.lineCharacters).trim(),
    model: requiredText('A model’s name', LIMITS.titleCharacters).trim(),
    /** Empty keeps the stored one, for as long as the kind and the address stay. */
    key: typedText('A key', 4 * LIMITS.lineCharacters)
      .trim()
      .regex(/^[!-~]*$/, 'A key has no spaces or unusual characters. Paste it again.'),
  }),
  workspaceOf: bySlug,
  async run(call, { kind, address: typed, model, key }) {
    const { caller, workspaceId } = call
    const address = parseAddress(typed)
    const url = new URL(address)
    await receiverRoute(url, environment().internalHosts)
    await withWorkspaceLocked(call, 'admin', async (tx) => {
      const same = await tx.modelProvider.findFirst({ where: { workspaceId, kind, address } })
      const sealedKey = key === '' ? (same?.sealedKey ?? null) : sealKey(key, { workspaceId, address })
      if (kind === 'anthropic' && sealedKey === null) {
        refuse('invalid', 'Enter the key. A stored one is never sent to another address.')
      }
      const data = { version: randomUUID(), kind, address, model, sealedKey, testStatus: null, testFailure: null }
      await tx.modelProvider.upsert({ where: { workspaceId }, create: { workspaceId, ...data }, update: data })
      await recordChange(tx, {
        workspaceId,
        actor: caller,
        type: 'provider.set',
        summary: `set the model provider to ${model} at ${url.host}`,
        details: { kind, address, model },
      })
    })
  },
})

/** Calls under way stop with it. What people have accepted stays. */
export const removeModelProvider = workspaceOperation({
  name: 'removeModelProvider',
  role: 'admin',
  input: z.object({ workspace: z.string() }),
  workspaceOf: bySlug,
  run: ({ caller, workspaceId, transaction }) =>
    transaction(async (tx) => {
      const { count } = await tx.modelProvider.deleteMany({ where: { workspaceId } })
      if (count === 0) return
      await tx.modelRequest.deleteMany({ where: { plan: { workspaceId } } })
      const summary = 'removed the model provider'
      await recordChange(tx, { workspaceId, actor: caller, type: 'provider.removed', summary })
    }),
})

export const testModelProvider = workspaceOperation({
  name: 'testModelProvider',
  role: 'admin',
  input: z.object({ workspace: z.string() }),
  workspaceOf: bySlug,
  run: ({ workspaceId, transaction }) =>
    transaction(async (tx) => {
      const { version } = await requireProvider(tx, workspaceId)
      await tx.modelProvider.update({ where: { workspaceId }, data: { testStatus: 'running', testFailure: null } })
      await enqueue(tx, { name: 'test-model', workspaceId, version })
    }),
})
