export const WEBHOOK_FORMATS = ['json', 'slack', 'teams', 'discord'] as const
export type WebhookFormat = (typeof WEBHOOK_FORMATS)[number]

export const WEBHOOK_FORMAT_NAMES: Record<WebhookFormat, string> = {
  json: 'JSON',
  slack: 'Slack message',
  teams: 'Teams card',
  discord: 'Discord message',
}

const CHAT_URLS: [WebhookFormat, RegExp][] = [
  ['slack', /\/\/hooks\.slack\.com\/|\/slack\/?$/],
  ['teams', /\.(?:logic\.azure|api\.powerplatform|webhook\.office)\.com[:/]/],
  ['discord', /[/.]discord(?:app)?\.com\/api\//],
]

/** The format that a URL's service takes, as far as the URL tells. */
export function formatOfUrl(url: string): WebhookFormat {
  return CHAT_URLS.find(([, pattern]) => pattern.test(url))?.[0] ?? 'json'
}
