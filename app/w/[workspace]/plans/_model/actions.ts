'use server'

import { call } from '@/app/_server/call'
import type { Result } from '@/lib/engine/refusal'
import { cancelModelRequest } from '@/lib/server/operations/model/cancel-model-request'
import { prepareModelRequest } from '@/lib/server/operations/model/prepare-model-request'
import { sendModelRequest } from '@/lib/server/operations/model/send-model-request'
import { settleModelPiece } from '@/lib/server/operations/model/settle-model-piece'

export async function cancelModelRequestAction(
  input: Parameters<typeof cancelModelRequest.perform>[1],
): Promise<Result<void>> {
  return call(cancelModelRequest, input)
}

export async function prepareModelRequestAction(
  input: Parameters<typeof prepareModelRequest.perform>[1],
): Promise<Result<{ id: string }>> {
  return call(prepareModelRequest, input)
}

export async function sendModelRequestAction(
  input: Parameters<typeof sendModelRequest.perform>[1],
): Promise<Result<void>> {
  return call(sendModelRequest, input)
}

export async function settleModelPieceAction(
  input: Parameters<typeof settleModelPiece.perform>[1],
): Promise<Result<void>> {
  return call(settleModelPiece, input)
}
