'use server'

import { call } from '@/app/_server/call'
import type { Result } from '@/lib/engine/refusal'
import { createToken } from '@/lib/server/operations/tokens/create-token'
import { revokeToken } from '@/lib/server/operations/tokens/revoke-token'

export async function createTokenAction(
  input: Parameters<typeof createToken.perform>[1],
): Promise<Result<{ id: string; secret: string }>> {
  return call(createToken, input)
}

export async function revokeTokenAction(input: Parameters<typeof revokeToken.perform>[1]): Promise<Result<void>> {
  return call(revokeToken, input)
}
