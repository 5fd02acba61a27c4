'use server'

import { call, type Action } from '@/app/_server/call'
import { removeModelProvider, setModelProvider, testModelProvider } from '@/lib/server/llm/settings'

export const removeModelProviderAction: Action<typeof removeModelProvider> = async (input) =>
  call(removeModelProvider, input)
export const setModelProviderAction: Action<typeof setModelProvider> = async (input) => call(setModelProvider, input)
export const testModelProviderAction: Action<typeof testModelProvider> = async (input) => call(testModelProvider, input)
