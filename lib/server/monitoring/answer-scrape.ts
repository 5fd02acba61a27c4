import { Gauge, Registry } from 'prom-client'
import type { Database } from '@/lib/server/core/database/client'
import { log } from '@/lib/server/core/log'
import { isSameSecret } from '@/lib/server/core/same-secret'
import { liveWorkerIds } from './health'
import { processMetrics } from './process-metrics'

interface QueueRow {
  job: string
  state: 'running' | 'failed' | 'scheduled' | 'waiting'
  count: number
  seconds: number
}

function readQueue(db: Database): Promise<QueueRow[]> {
  return db.$queryRaw`
    SELECT task_identifier AS job, count(*)::int, extract(epoch FROM now() - min(run_at))::float8 AS seconds,
      CASE WHEN locked_at IS NOT NULL THEN 'running' WHEN attempts >= max_attempts THEN 'failed'
        WHEN run_at > now() THEN 'scheduled' ELSE 'waiting' END AS state
    FROM graphile_worker.jobs GROUP BY job, state`
}

/** What the database knows of the whole installation, workers included. Every web server reports the same. */
async function sharedMetrics(db: Database): Promise<Registry> {
  const registry = new Registry()
  const gauge = (name: string, help: string, labelNames: string[] = []): Gauge =>
    new Gauge({ name: `groundplan_${name}`, help, labelNames, registers: [registry] })
  const up = gauge('database_up', 'Whether this web server reaches the database.')
  try {
    const [workers, queue, failing] = await Promise.all([
      liveWorkerIds(db),
      readQueue(db),
      db.repository.count({ where: { error: { not: null } } }),
    ])
    up.set(1)
    gauge('workers', 'Workers that are alive.').set(workers.length)
    gauge('repositories_failing', 'Repositories whose last fetch failed.').set(failing)
    const jobs = gauge('jobs', 'Jobs in the queue.', ['name', 'state'])
    for (const { job, state, count } of queue) jobs.set({ name: job, state }, count)
    const waits = queue.filter(({ state }) => state === 'waiting').map(({ seconds }) => seconds)
    gauge('job_wait_seconds', 'How long the oldest job that is due has waited.').set(Math.max(0, ...waits))
  } catch (err) {
    log.warn({ err }, 'The metrics could not be read from the database.')
  }
  return registry
}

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
