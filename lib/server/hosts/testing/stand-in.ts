import { once } from 'node:events'
import { createServer, type IncomingMessage } from 'node:http'
import type { AddressInfo } from 'node:net'
import { text } from 'node:stream/consumers'
import { onTestFinished } from 'vitest'
import { STATUS_NAME } from '@/lib/engine/hosts/code-host'
import { makeOrigin } from '@/lib/repo/remote/testing/make-remote'
import type { Files } from '@/lib/repo/testing/make-repository'
import type { Answer, Face } from './api-face'
import { makeForge, type Forge } from './forge'
import { startFront } from './front'
import { GITHUB } from './github-face'
import { GITLAB } from './gitlab-face'
import type { TestHost } from './test-host'

const [TOKEN, READ_ONLY_TOKEN] = ['a-token-for-tests', 'a-token-that-reads']

async function answer(face: Face, forge: Forge, request: IncomingMessage): Promise<Answer> {
  const { method, headers } = request
  const url = new URL(request.url!, `${String(headers['x-forwarded-proto'] ?? 'http')}://${headers.host}`)
  const body = JSON.parse((await text(request)) || '{}')
  const token = face.tokenIn(headers)
  if (token !== TOKEN && token !== READ_ONLY_TOKEN) return { status: 401, body: face.refusals.token }
  if (method !== 'GET' && token !== TOKEN) return { status: 403, body: face.refusals.permission }
  await forge.refresh()
  for (const [pattern, route] of url.pathname.startsWith(face.root) ? face.routes : []) {
    const [found, ...parts] = pattern.exec(`${method} ${url.pathname.slice(face.root.length)}`) ?? []
    if (found) return route({ forge, page: `${url.origin}/${face.project}`, url, body, parts })
  }
  return { status: 404, body: face.refusals.missing }
}

async function serve(face: Face, forge: Forge) {
  const server = createServer(async (request, response) => {
    const { status = 200, headers, body } = await answer(face, forge, request)
    response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(body))
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => void server.close())
  return (server.address() as AddressInfo).port
}

/** A GitHub over plain http, until the test ends. Pull requests can be opened only if it is given a repository. */
export async function startBareHost(repositoryDir = '') {
  const port = await serve(GITHUB, makeForge(repositoryDir, '', GITHUB))
  return { url: `http://127.0.0.1:${port}/team/shop`, token: TOKEN }
}

/** A local server that answers as GitHub or GitLab does, for a real git repository, until the test ends. */
export async function startStandIn(
  kind: 'github' | 'gitlab',
  tls: Parameters<typeof startFront>[0],
  files: Files,
): Promise<TestHost & { forge: Forge }> {
  const face = kind === 'github' ? GITHUB : GITLAB
  const [work, scratch] = [await makeOrigin(files), await makeOrigin()]
  const bare = await work.bareClone()
  const forge = makeForge(bare, scratch.dir, face)
  const front = await startFront(tls, await serve(face, forge))
  onTestFinished(front.stop)
  const url = `${front.url}/${face.project}`
  const pull = (wanted: number) => forge.pulls.find(({ number }) => number === wanted)!
  return {
    ...{
      kind,
      forge,
      front,
      url,
      work,
      remote: bare,
      token: TOKEN,
      readOnlyToken: READ_ONLY_TOKEN,
      access: { location: bare },
    },
    async openIssue(title, body) {
      const number = forge.newId()
      forge.issues.push({ number, title, body })
      return { number, url: `${url}/${face.issuePage}/${number}` }
    },
    openPull: async (given) =>
      (await forge.open({ number: forge.newId(), base: 'main', body: '', fromFork: false, isDraft: false, ...given }))!
        .number,
    editPull: async (number, changes) => void forge.touch(Object.assign(pull(number), changes)),
    async merge(number, style) {
      await forge.refresh()
      await forge.merge(pull(number), style)
    },
    reportCi: async (commit, state) =>
      void forge.statuses.push({ id: forge.newId(), commit, name: 'tests', state, description: '', isJob: true }),
    comment: async (number, body) => void forge.comments.push({ id: forge.newId(), on: 'pull', number, body }),
    pulls: async () => forge.pulls,
    comments: async (number, on) =>
      forge.comments.filter((each) => each.number === number && each.on === (on ?? 'pull')).map(({ body }) => body),
    statuses: async (commit) =>
      forge.statuses
        .filter((each) => each.commit === commit && each.name === STATUS_NAME)
        .map(({ state, description }) => `${state}: ${description}`),
  }
}
