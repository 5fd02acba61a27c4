'use server'

import { call, type Action } from '@/app/_server/call'
import { createToken } from '@/lib/server/operations/tokens/create-token'
import { revokeToken } from '@/lib/server/operations/tokens/revoke-token'

export const createTokenAction: Action<typeof createToken> = async (input) => call(createToken, input)
export const revokeTokenAction: Action<typeof revokeToken> = async (input) => call(revokeToken, input)
