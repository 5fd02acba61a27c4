import { NEXT, startChild, type Variables } from '@/lib/cli/child'
import type { Lifetime } from './lifetime'
import { startService, type Service } from './service'
import type { Settings } from './settings'

/** Longer than proxies keep an idle connection, or one would send a request just as this end closes it. */
const KEEP_ALIVE_MS = 620_000
/** With the launcher's own end, within the ten seconds that Docker gives. */
const GRACE_MS = 8000

export function startWeb(dev: boolean, { host, port }: Settings, variables: Variables, lifetime: Lifetime): Service {
  const command = dev ? ['dev'] : ['start', '--keepAliveTimeout', String(KEEP_ALIVE_MS)]
  return startService({
    name: 'web server',
    start: () => startChild([NEXT, ...command, '--hostname', host, '--port', String(port)], variables),
    graceMs: GRACE_MS,
    onGiveUp: lifetime.fail,
  })
}

export async function startWorker(dev: boolean, variables: Variables, lifetime: Lifetime): Promise<Service> {
  const worker = startService({
    name: 'worker',
    start: () => startChild(['dist/worker.mjs'], variables),
    graceMs: GRACE_MS,
    onGiveUp: dev ? (error) => console.error(error.message) : lifetime.fail,
  })
  if (dev) {
    const { watchWorker } = await import('./watch-worker')
    lifetime.onStop(await watchWorker(() => void worker.restart()))
  }
  return worker
}
