import { Registry } from 'prom-client'
import type { Database } from '@/lib/server/core/database/client'
import { isSameSecret } from '@/lib/server/core/same-secret'
import { processMetrics } from './process-metrics'
import { sharedMetrics } from './shared-metrics'

/** Prometheus's text format, for whoever has the operator's token. */
export async function answerScrape(db: Database, request: Request, token: string | undefined): Promise<Response> {
  if (!token) return new Response('Metrics are off. Set GROUNDPLAN_METRICS_TOKEN to turn them on.\n', { status: 404 })
  if (!isSameSecret(request.headers.get('authorization') ?? '', `Bearer ${token}`)) {
    const headers = { 'WWW-Authenticate': 'Bearer' }
    return new Response('Send GROUNDPLAN_METRICS_TOKEN as a bearer token.\n', { status: 401, headers })
  }
  const registry = Registry.merge([processMetrics().registry, await sharedMetrics(db)])
  return new Response(await registry.metrics(), {
    headers: { 'Content-Type': registry.contentType, 'Cache-Control': 'no-store' },
  })
}
