'use server'

import { call } from '@/app/_server/call'
import type { Result } from '@/lib/engine/refusal'
import { dismissInboxItem } from '@/lib/server/operations/inbox/dismiss-inbox-item'

export async function dismissInboxItemAction(
  input: Parameters<typeof dismissInboxItem.perform>[1],
): Promise<Result<void>> {
  return call(dismissInboxItem, input)
}
