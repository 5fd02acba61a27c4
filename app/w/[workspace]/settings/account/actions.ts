'use server'

import { call, type Action } from '@/app/_server/call'
import { changeName } from '@/lib/server/accounts/own-account'

export const changeNameAction: Action<typeof changeName> = async (input) => call(changeName, input)
