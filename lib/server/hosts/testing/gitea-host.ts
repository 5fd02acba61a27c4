import { randomUUID } from 'node:crypto'
import { poll } from '@/lib/cli/poll'
import { STATUS_NAME } from '@/lib/engine/hosts/code-host'
import type { TestRepository } from '@/lib/repo/testing/make-repository'
import { readPages } from '@/lib/server/hosts/clients/host-client'
import type { GiteaServer } from './gitea-server'
import { git, type TestHost } from './test-host'

/** A new private repository on a real Gitea, with the main branch of `work`. */
export async function giteaHost(server: GiteaServer, work: TestRepository, name = `shop-${randomUUID().slice(0, 8)}`) {
  const { front, direct, tokens, api } = server
  const route = `/repos/team/${name}`
  const asDeveloper = (method: string, rest: string, body?: object) => api('developer', method, route + rest, body)
  const list = (rest: string) => readPages<Record<string, never>>((page) => asDeveloper('GET', `${rest}&page=${page}`))
  const remoteOf = (owner: string) => `${direct.replace('//', `//developer:${tokens.developer}@`)}/${owner}/${name}.git`
  await api('team', 'POST', '/user/repos', { name, private: true, default_branch: 'main' })
  await api('team', 'PUT', `${route}/collaborators/developer`, { permission: 'write' })
  await git(work.dir, 'push', remoteOf('team'), 'main')
  // Gitea takes in a push some time after it has answered it.
  const eventually = async <Value>(ask: () => Promise<Value>) =>
    (await poll(() => ask().catch(() => undefined), 30_000)) ?? ask()
  await eventually(() => asDeveloper('GET', '/branches/main'))
  front.mend()
  front.calls.length = 0
  const url = `${front.url}/team/${name}`

  const host: TestHost = {
    ...{ kind: 'gitea', front, url, work, remote: remoteOf('team') },
    token: tokens.groundplan,
    readOnlyToken: tokens.readOnly,
    access: { location: `${url}.git`, credential: { type: 'token', username: '', token: tokens.groundplan } },
    async openIssue(title, body) {
      const { number, html_url } = await asDeveloper('POST', '/issues', { title, body })
      return { number, url: html_url }
    },
    async openPull({ branch, title, body, base = 'main', fromFork }) {
      if (fromFork) {
        await asDeveloper('POST', '/forks', {})
        await git(work.dir, 'push', remoteOf('team'), `:${branch}`)
      }
      const head = fromFork ? `developer:${branch}` : branch
      return (await eventually(() => asDeveloper('POST', '/pulls', { head, base, title, body }))).number
    },
    editPull: (number, changes) => asDeveloper('PATCH', `/pulls/${number}`, changes),
    async merge(number, style) {
      const merge = { Do: style, delete_branch_after_merge: true }
      await eventually(async () => [await asDeveloper('POST', `/pulls/${number}/merge`, merge)])
    },
    reportCi: (commit, state) => asDeveloper('POST', `/statuses/${commit}`, { context: 'tests', state }),
    comment: (number, body) => asDeveloper('POST', `/issues/${number}/comments`, { body }),
    pulls: async () =>
      (await list('/pulls?state=all&sort=oldest')).map(({ number, title, body, head: { label }, draft }) => ({
        ...{ number, title, body, branch: label, isDraft: draft },
      })),
    comments: async (number) => (await asDeveloper('GET', `/issues/${number}/comments`)).map(({ body }) => body),
    statuses: async (commit) =>
      (await list(`/commits/${commit}/statuses?sort=leastindex`))
        .filter(({ context }) => context === STATUS_NAME)
        .sort((a, b) => a.id - b.id)
        .map(({ status, description }) => `${status}: ${description}`),
  }
  return Object.assign(host, { route, asDeveloper })
}
