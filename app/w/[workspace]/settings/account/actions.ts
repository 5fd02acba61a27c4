'use server'

import { call, type Action } from '@/app/_server/call'
import { changeName } from '@/lib/server/operations/accounts/change-name'

export const changeNameAction: Action<typeof changeName> = async (input) => call(changeName, input)
