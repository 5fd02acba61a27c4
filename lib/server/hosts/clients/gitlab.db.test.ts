import { expect } from 'vitest'
import { faultContract, workContract } from '@/lib/server/hosts/testing/contract'
import { FILES, FIRST_TASK, hostScene, KEY } from '@/lib/server/hosts/testing/host-scene'
import { startStandIn } from '@/lib/server/hosts/testing/stand-in'
import { trustedTls } from '@/lib/server/hosts/testing/trusted-tls'
import { tableTest as test } from '@/lib/server/testing/database'

const tls = await trustedTls()
const start = () => startStandIn('gitlab', tls, FILES)

workContract(start)
faultContract(start)

test('the status joins the merge request’s pipeline, so that it cannot stand in for failed CI', async ({ db }) => {
  const host = await start()
  const scene = await hostScene(db, host)
  const { number, head } = await scene.propose(KEY, [FIRST_TASK])
  await host.reportCi(head, 'failure')
  await scene.sync()
  expect(host.forge.statuses.at(-1)).toMatchObject({ name: 'groundplan', ref: `refs/merge-requests/${number}/head` })
})

test('beside a merged results pipeline, a pass is posted only once that has passed', async ({ db }) => {
  const host = await start()
  const scene = await hostScene(db, host)
  const { number, head } = await scene.propose(KEY, [FIRST_TASK])
  async function statusesBeside(status: string) {
    const body = [{ id: 1, ref: `refs/merge-requests/${number}/merge`, status }]
    host.front.fail((call) => call.includes('/pipelines') && { status: 200, body })
    await scene.exchange()
    return host.statuses(head)
  }
  expect([await statusesBeside('failed'), await statusesBeside('success')]).toEqual([
    [],
    [expect.stringMatching(/^success/)],
  ])
})
