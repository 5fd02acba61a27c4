import type { ProviderKind, Recipient } from '@/lib/engine/llm/request'
import { refuse } from '@/lib/engine/refusal'
import type { Transaction } from '@/lib/server/core/database/client'
import type { ModelProvider } from '@/lib/server/core/database/generated/client'
import { environment } from '@/lib/server/core/environment'
import { seal, unseal } from '@/lib/server/core/seal'
import type { Connection } from './provider-model'

type Place = Pick<ModelProvider, 'workspaceId' | 'address'>

const TIME_LIMIT_MS = 180_000

export const sealedFor = ({ workspaceId, address }: Place): string =>
  `model key ${workspaceId} ${new URL(address).origin}`

export function sealKey(key: string, place: Place): string {
  return seal(key, sealedFor(place))
}

export function recipientOf({ kind, address, model }: ModelProvider): Recipient {
  return { kind: kind as ProviderKind, address, model }
}

export function connectionTo(provider: ModelProvider): Connection {
  const { internalHosts, timeLimitFactor } = environment()
  const key =
    provider.sealedKey &&
    (unseal(provider.sealedKey, sealedFor(provider)) ??
      refuse('conflict', 'The provider’s key can no longer be read. An admin must enter it again.'))
  return { ...recipientOf(provider), key, internalHosts, timeLimitMs: Math.ceil(TIME_LIMIT_MS * timeLimitFactor) }
}

/** With `version`, only the very provider that was shown will do. */
export async function requireProvider(db: Transaction, workspaceId: string, version?: string): Promise<ModelProvider> {
  const provider = await db.modelProvider.findUnique({ where: { workspaceId } })
  if (!provider) refuse('conflict', 'No model provider is set. An admin can set one in Settings → Providers.')
  if (version !== undefined && provider.version !== version) {
    refuse('stale', 'The provider has changed since this was shown, so nothing was sent. Start again.')
  }
  return provider
}
