'use server'

import { call } from '@/app/_server/call'
import type { Result } from '@/lib/engine/refusal'
import { changeWebhook } from '@/lib/server/operations/webhooks/change-webhook'
import { createWebhook } from '@/lib/server/operations/webhooks/create-webhook'
import { removeWebhook } from '@/lib/server/operations/webhooks/remove-webhook'
import { sendTestDelivery } from '@/lib/server/operations/webhooks/send-test-delivery'

export async function createWebhookAction(
  input: Parameters<typeof createWebhook.perform>[1],
): Promise<Result<{ id: string; secret: string }>> {
  return call(createWebhook, input)
}

export async function changeWebhookAction(input: Parameters<typeof changeWebhook.perform>[1]): Promise<Result<void>> {
  return call(changeWebhook, input)
}

export async function removeWebhookAction(input: Parameters<typeof removeWebhook.perform>[1]): Promise<Result<void>> {
  return call(removeWebhook, input)
}

export async function sendTestDeliveryAction(
  input: Parameters<typeof sendTestDelivery.perform>[1],
): Promise<Result<void>> {
  return call(sendTestDelivery, input)
}
