import { collectDefaultMetrics, Histogram, Registry } from 'prom-client'

interface ProcessMetrics {
  registry: Registry
  requestSeconds: Histogram<'route' | 'status'>
}

// Next loads a module once for each bundle; the global keeps it to one set a process.
const shared = globalThis as { groundplanMetrics?: ProcessMetrics }

function startMeasuring(): ProcessMetrics {
  const registry = new Registry()
  collectDefaultMetrics({ register: registry })
  const requestSeconds = new Histogram({
    name: 'groundplan_http_request_duration_seconds',
    help: 'How long this web server took to answer.',
    labelNames: ['route', 'status'],
    registers: [registry],
  })
  return { registry, requestSeconds }
}

export function processMetrics(): ProcessMetrics {
  return (shared.groundplanMetrics ??= startMeasuring())
}
