import { subscribe } from 'node:diagnostics_channel'
import type { IncomingMessage, ServerResponse } from 'node:http'
import { format } from 'node:util'
import { environment } from '@/lib/server/core/environment'
import { log } from '@/lib/server/core/log'
import { processMetrics } from './process-metrics'
import { currentRequestId, requestIdFrom } from './request-id'

const API_AREAS = new Set(['audit', 'auth', 'events', 'health', 'mcp', 'metrics', 'plans', 'read', 'v1', 'webhooks'])

/** One of a few fixed names for an address, which itself may hold a token or what someone searched for. */
export function routeOf(method: string, url: string): string {
  const [, first, second = ''] = url.split(/[/?]/)
  if (first === '_next') return 'static'
  if (first === 'api') return API_AREAS.has(second) ? `/api/${second}` : '/api'
  return method === 'POST' ? 'action' : 'page'
}

const ROUTINE = new Set(['static', '/api/health', '/api/metrics'])

function levelOf(route: string, status: number): 'error' | 'info' | 'debug' {
  if (ROUTINE.has(route)) return 'debug'
  if (status >= 500) return 'error'
  // In a terminal, a line a request would scroll the link to open out of sight.
  return process.stdout.isTTY ? 'debug' : 'info'
}

function watch({ request, response }: { request: IncomingMessage; response: ServerResponse }): void {
  const began = performance.now()
  const requestId = requestIdFrom(request.headers['x-request-id'])
  const { method = '', url = '' } = request
  response.setHeader('X-Request-Id', requestId)
  currentRequestId.enterWith(requestId)
  response.once('close', () => {
    const [route, status, ms] = [routeOf(method, url), response.statusCode, performance.now() - began]
    if (environment().metricsToken) processMetrics().requestSeconds.observe({ route, status }, ms / 1000)
    log[levelOf(route, status)]({ requestId, method, route, status, ms: Math.round(ms) }, 'Answered a request.')
  })
}

/** Gives each request an id, a line in the log and a place in the metrics. */
export function watchRequests(): void {
  subscribe('http.server.request.start', (message) => watch(message as Parameters<typeof watch>[0]))
}

/** Next prints the errors that it catches as coloured text, which a log collector cannot read. */
export function logConsoleAsJson(): void {
  for (const level of ['error', 'warn'] as const) {
    console[level] = (...parts: unknown[]): void => {
      const err = parts.find((part) => part instanceof Error)
      log[level]({ err }, err?.message ?? format(...parts))
    }
  }
}
