import { execFile } from 'node:child_process'
import { promisify } from 'node:util'
import { expect, onTestFinished, test } from 'vitest'
import { startHttpsHost, UNRESOLVABLE_HOST } from '@/lib/repo/remote/testing/https-host'
import { startProxy } from '@/lib/repo/remote/testing/proxy'

/** Node takes a further authority only as it starts, so the requests are made by a process of their own. */
const REQUESTS = `
  import { guardedFetch } from './lib/server/llm/guarded-fetch'
  import { serviceFetch } from './lib/server/core/outbound/routed-fetch'
  import { postToReceiver } from './lib/server/webhooks/post-to-receiver'
  const url = new URL(process.argv[1])
  const internalHosts = [url.hostname]
  console.log(await (await serviceFetch(url)).text())
  console.log(await (await guardedFetch(internalHosts)(url, { method: 'POST', body: '{}' })).text())
  console.log((await postToReceiver({ url, headers: {}, body: '{}', internalHosts, timeLimitMs: 30000 })).outcome)`

test('the operator’s services, models and webhooks are reached through the proxy', async () => {
  const [host, { tunnels }] = [await startHttpsHost(), await startProxy()]
  onTestFinished(host.stop)
  const url = host.answer('service', (_, response) => response.end('Hello')).replace('127.0.0.1', UNRESOLVABLE_HOST)
  const { stdout } = await promisify(execFile)(
    process.execPath,
    ['--import', 'tsx', '--input-type=module', '--eval', REQUESTS, url],
    { env: { ...process.env, NODE_EXTRA_CA_CERTS: host.caFile } },
  )
  expect(stdout).toBe('Hello\nHello\nAnswered 200.\n')
  expect(new Set(tunnels)).toEqual(new Set([new URL(url).host]))
})
