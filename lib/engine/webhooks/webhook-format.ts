export const WEBHOOK_FORMATS = ['json', 'slack'] as const
export type WebhookFormat = (typeof WEBHOOK_FORMATS)[number]

export const WEBHOOK_FORMAT_NAMES: Record<WebhookFormat, string> = { json: 'JSON', slack: 'Slack message' }
