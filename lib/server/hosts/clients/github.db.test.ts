import { expect } from 'vitest'
import { faultContract, workContract } from '@/lib/server/hosts/testing/contract'
import { FILES, FIRST_TASK, hostScene, KEY } from '@/lib/server/hosts/testing/host-scene'
import { startStandIn } from '@/lib/server/hosts/testing/stand-in'
import { trustedTls } from '@/lib/server/hosts/testing/trusted-tls'
import { tableTest as test } from '@/lib/server/testing/database'

const tls = await trustedTls()
const start = () => startStandIn('github', tls, FILES)

workContract(start)
faultContract(start)

test('a token that may not read checks gets the result of the latest workflow run', async ({ db }) => {
  const host = await start()
  const scene = await hostScene(db, host)
  const { head } = await scene.propose(KEY, [FIRST_TASK])
  for (const state of ['failure', 'pending', 'success'] as const) await host.reportCi(head, state)
  host.front.fail((call) => call.includes('/check-runs') && { status: 403 })
  expect([(await scene.sync()).pullRequests, await scene.problem()]).toMatchObject([[{ ci: 'passed' }], null])
})
