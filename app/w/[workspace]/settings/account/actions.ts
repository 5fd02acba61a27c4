'use server'

import { call } from '@/app/_server/call'
import type { Result } from '@/lib/engine/refusal'
import { changeName } from '@/lib/server/operations/accounts/change-name'

export async function changeNameAction(input: { name: string }): Promise<Result<void>> {
  return call(changeName, input)
}
