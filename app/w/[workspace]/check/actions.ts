'use server'

import { call, type Action } from '@/app/_server/call'
import { startTextCheck } from '@/lib/server/operations/checks/start-text-check'

export const startTextCheckAction: Action<typeof startTextCheck> = async (input) => call(startTextCheck, input)
