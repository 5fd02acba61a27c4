'use server'

import { call, type Action } from '@/app/_server/call'
import { changeName } from '@/lib/server/accounts/own-account'
import { setInboxEmail } from '@/lib/server/inbox-email/email-setting'

export const changeNameAction: Action<typeof changeName> = async (input) => call(changeName, input)
export const setInboxEmailAction: Action<typeof setInboxEmail> = async (input) => call(setInboxEmail, input)
