const API_AREAS = new Set(['audit', 'auth', 'events', 'health', 'mcp', 'metrics', 'plans', 'read', 'v1', 'webhooks'])

/** One of a few fixed names for an address, which itself may hold a token or what someone searched for. */
export function routeOf(method: string, url: string): string {
  const [, first, second = ''] = url.split(/[/?]/)
  if (first === '_next') return 'static'
  if (first === 'api') return API_AREAS.has(second) ? `/api/${second}` : '/api'
  return method === 'POST' ? 'action' : 'page'
}
