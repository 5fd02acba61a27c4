'use server'

import { call, type Action } from '@/app/_server/call'
import { removeModelProvider } from '@/lib/server/operations/model/remove-model-provider'
import { setModelProvider } from '@/lib/server/operations/model/set-model-provider'
import { testModelProvider } from '@/lib/server/operations/model/test-model-provider'

export const removeModelProviderAction: Action<typeof removeModelProvider> = async (input) =>
  call(removeModelProvider, input)
export const setModelProviderAction: Action<typeof setModelProvider> = async (input) => call(setModelProvider, input)
export const testModelProviderAction: Action<typeof testModelProvider> = async (input) => call(testModelProvider, input)
