import { refusalResponse } from '@/app/_server/call'
import { Refused } from '@/lib/engine/refusal'
import { database } from '@/lib/server/core/database/client'
import { receiveWebhook } from '@/lib/server/repositories/push-webhook'

export async function POST(
  request: Request,
  { params }: { params: Promise<{ repository: string }> },
): Promise<Response> {
  try {
    await receiveWebhook(database(), (await params).repository, request)
    return Response.json({ queued: true }, { status: 202 })
  } catch (error) {
    if (error instanceof Refused) return refusalResponse(error.refusal)
    throw error
  }
}
