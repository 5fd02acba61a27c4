'use server'

import { call, type Action } from '@/app/_server/call'
import { dismissInboxItem } from '@/lib/server/inbox/inbox'

export const dismissInboxItemAction: Action<typeof dismissInboxItem> = async (input) => call(dismissInboxItem, input)
