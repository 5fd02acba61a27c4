import { listTokens } from '@/lib/server/operations/tokens/list-tokens'

export const tokenReads = { tokens: listTokens }
