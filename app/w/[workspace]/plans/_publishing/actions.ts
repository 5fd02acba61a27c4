'use server'

import { call } from '@/app/_server/call'
import type { Result } from '@/lib/engine/refusal'
import { answerFolderOffer } from '@/lib/server/operations/publishing/answer-folder-offer'
import { settleEdit } from '@/lib/server/operations/publishing/settle-edit'

export async function settleEditAction(input: {
  planId: string
  editId: string
  accept: boolean
}): Promise<Result<null>> {
  return call(settleEdit, input)
}

export async function answerFolderOfferAction(input: {
  repositoryId: string
  accepted: boolean
}): Promise<Result<null>> {
  return call(answerFolderOffer, input)
}
