'use server'

import { call, type Action } from '@/app/_server/call'
import { createToken, revokeToken } from '@/lib/server/tokens/tokens'

export const createTokenAction: Action<typeof createToken> = async (input) => call(createToken, input)
export const revokeTokenAction: Action<typeof revokeToken> = async (input) => call(revokeToken, input)
