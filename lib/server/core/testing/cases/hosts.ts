import { after, afterReport, makePlan } from '@/lib/engine/testing/make-plan'
import type { CommandCases, OperationCases } from '@/lib/server/core/testing/case'
import { onRepository } from '@/lib/server/core/testing/case'
import type { Scene } from '@/lib/server/core/testing/scene'
import { startBareHost } from '@/lib/server/hosts/testing/stand-in'

const onHost =
  (more = {}) =>
  async ({ db, repositoryId }: Scene) => {
    const place = { kind: 'gitea', site: 'https://gitea.example.test', project: 'team/shop', visibility: 'private' }
    await db.codeHost.create({ data: { repositoryId, ...place, sealedToken: '', readUpTo: new Date() } })
    return { repositoryId, ...more }
  }

export const operationCases: OperationCases = {
  connectHost: ['admin', async ({ repositoryId }) => ({ repositoryId, kind: 'github', ...(await startBareHost()) })],
  setPosting: ['admin', onHost({ posting: 'plans' })],
  disconnectHost: ['admin', onHost()],
  readIssue: ['member', onRepository({ reference: 'https://tracker.example.test/SHOP-1' })],
}

export const commandCases: CommandCases = {
  setTicket: () => [makePlan(), { type: 'setTicket', url: 'https://tracker.example.test/SHOP-1' }],
  acceptPullRequestFiles() {
    const request = {
      number: 1,
      name: '#1',
      title: 'Keep',
      url: '',
      branch: 'keep',
      state: 'open',
      ci: null,
      verdict: null,
    }
    const outside = { taskIds: [], outside: [{ path: 'stray.ts', intent: 'create' }], outsideCount: 1 }
    const plan = afterReport(after(makePlan(), { type: 'createTasks' }), {
      type: 'pullRequestsRead',
      pullRequests: [{ ...request, ...outside }],
    })
    return [plan, { type: 'acceptPullRequestFiles', number: 1, paths: ['stray.ts'] }]
  },
}
