import { NEXT, startChild, type Variables } from '@/lib/cli/child'
import type { Lifetime } from './lifetime'
import { startService, type Service } from './service'
import type { Settings } from './settings'

export function startWeb(dev: boolean, { host, port }: Settings, variables: Variables, lifetime: Lifetime): Service {
  return startService({
    name: 'web server',
    start: () => startChild([NEXT, dev ? 'dev' : 'start', '--hostname', host, '--port', String(port)], variables),
    // Next waits for every response to end, and live streams never do.
    graceMs: 2000,
    onGiveUp: lifetime.fail,
  })
}

export async function startWorker(dev: boolean, variables: Variables, lifetime: Lifetime): Promise<Service> {
  const worker = startService({
    name: 'worker',
    start: () => startChild(['dist/worker.mjs'], variables),
    graceMs: 8000,
    onGiveUp: dev ? (error) => console.error(error.message) : lifetime.fail,
  })
  if (dev) {
    const { watchWorker } = await import('./watch-worker')
    lifetime.onStop(await watchWorker(() => void worker.restart()))
  }
  return worker
}
