'use server'

import { call } from '@/app/_server/call'
import type { Result } from '@/lib/engine/refusal'
import { changeWebhook, createWebhook, removeWebhook, sendTestDelivery } from '@/lib/server/webhooks/webhooks'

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
