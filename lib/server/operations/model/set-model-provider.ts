import { randomUUID } from 'node:crypto'
import { z } from 'zod'
import { LIMITS, requiredText, typedText } from '@/lib/engine/limits'
import { PROVIDER_KINDS } from '@/lib/engine/model/request'
import { refuse } from '@/lib/engine/refusal'
import { withWorkspaceLocked } from '@/lib/server/accounts/lock-workspace'
import { recordChange } from '@/lib/server/accounts/record-change'
import { environment } from '@/lib/server/environment'
import { sealKey } from '@/lib/server/model/stored-provider'
import { workspaceOperation } from '@/lib/server/operations/operation'
import { bySlug } from '@/lib/server/operations/workspace-of'
import { receiverRoute } from '@/lib/server/outbound/receiver-address'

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
