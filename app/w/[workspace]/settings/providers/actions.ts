'use server'

import { call } from '@/app/_server/call'
import type { Result } from '@/lib/engine/refusal'
import { removeModelProvider } from '@/lib/server/operations/model/remove-model-provider'
import { setModelProvider } from '@/lib/server/operations/model/set-model-provider'
import { testModelProvider } from '@/lib/server/operations/model/test-model-provider'

export async function removeModelProviderAction(
  input: Parameters<typeof removeModelProvider.perform>[1],
): Promise<Result<void>> {
  return call(removeModelProvider, input)
}

export async function setModelProviderAction(
  input: Parameters<typeof setModelProvider.perform>[1],
): Promise<Result<void>> {
  return call(setModelProvider, input)
}

export async function testModelProviderAction(
  input: Parameters<typeof testModelProvider.perform>[1],
): Promise<Result<void>> {
  return call(testModelProvider, input)
}
