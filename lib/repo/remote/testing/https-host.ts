import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdtemp, rm, writeFile } from 'node:fs/promises'
import type { IncomingMessage, ServerResponse } from 'node:http'
import { createServer } from 'node:https'
import type { AddressInfo } from 'node:net'
import os from 'node:os'
import path from 'node:path'
import { generate } from 'selfsigned'

/** A name that no resolver knows, which the certificate also covers. */
export const UNRESOLVABLE_HOST = 'git.groundplan.test'

export type HttpsHost = Awaited<ReturnType<typeof startHttpsHost>>

function runBackend(folder: string, rest: string, request: IncomingMessage, response: ServerResponse) {
  const backend = spawn('git', ['http-backend'], {
    stdio: ['pipe', 'pipe', 'ignore'],
    env: {
      NODE_ENV: 'test',
      PATH: process.env.PATH,
      GIT_PROJECT_ROOT: folder,
      GIT_HTTP_EXPORT_ALL: '1',
      GIT_PROTOCOL: String(request.headers['git-protocol'] ?? ''),
      PATH_INFO: rest,
      QUERY_STRING: request.url?.split('?')[1] ?? '',
      REQUEST_METHOD: request.method,
      CONTENT_TYPE: request.headers['content-type'],
      HTTP_CONTENT_ENCODING: request.headers['content-encoding'],
    },
  })
  request.pipe(backend.stdin).on('error', () => undefined)
  response.on('close', () => backend.kill())
  let head = Buffer.alloc(0)
  backend.stdout.on('end', () => response.end())
  backend.stdout.on('data', (chunk: Buffer) => {
    if (response.headersSent) return response.write(chunk)
    head = Buffer.concat([head, chunk])
    const end = head.indexOf('\r\n\r\n')
    if (end < 0) return
    const lines = head.subarray(0, end).toString().split('\r\n')
    const { Status = '200', ...headers } = Object.fromEntries(lines.map((line) => line.split(': ')))
    response.writeHead(Number.parseInt(Status), headers).write(head.subarray(end + 4))
  })
}

/** `git http-backend` behind https with a self-signed certificate, on loopback. */
export async function startHttpsHost() {
  const scratch = await mkdtemp(path.join(os.tmpdir(), 'groundplan-https-'))
  const caFile = path.join(scratch, 'certificate.pem')
  const names = ['localhost', UNRESOLVABLE_HOST].map((value) => ({ type: 2 as const, value }))
  const { private: key, cert } = await generate([{ name: 'commonName', value: 'localhost' }], {
    algorithm: 'sha256',
    extensions: [
      { name: 'basicConstraints', cA: true },
      { name: 'subjectAltName', altNames: [{ type: 7, ip: '127.0.0.1' }, ...names] },
    ],
  })
  await writeFile(caFile, cert)

  const served = new Map<string, { folder: string; token?: string }>()
  const handlers = new Map<string, (request: IncomingMessage, response: ServerResponse) => void>()
  const requests: { url: string; username?: string; password?: string }[] = []

  const server = createServer({ key, cert }, (request, response) => {
    const [, name = '', rest = ''] = /^\/([^/]+)\.git([^?]*)/.exec(request.url ?? '') ?? []
    const basic = request.headers.authorization?.replace('Basic ', '')
    const [username, password] = basic ? Buffer.from(basic, 'base64').toString().split(':') : []
    requests.push({ url: request.url ?? '', username, password })
    // As on GitLab, an address without ".git" is redirected to the one with it.
    if (name === '') return response.writeHead(301, { Location: request.url?.replace('/info/', '.git/info/') }).end()
    const [handler, repository] = [handlers.get(name), served.get(name)]
    if (handler) return handler(request, response)
    if (!repository) return response.writeHead(404).end()
    // As on GitHub, a token is taken as the password, or as the name when there is no password.
    if (
      repository.token !== undefined &&
      ![password || username, `${username}:${password}`].includes(repository.token)
    ) {
      return response.writeHead(401, { 'WWW-Authenticate': 'Basic realm="git"' }).end()
    }
    runBackend(repository.folder, rest, request, response)
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const urlOf = (name: string) => `https://127.0.0.1:${(server.address() as AddressInfo).port}/${name}.git`

  return {
    caFile,
    tls: { key, cert },
    requests,
    urlOf,
    /** Serves a repository, privately if a token, or `name:token`, is given. Returns its URL. */
    serve(name: string, folder: string, token?: string) {
      handlers.delete(name)
      served.set(name, { folder, token })
      return urlOf(name)
    },
    /** Answers for a name in some other way, until it is served again. Returns its URL. */
    answer(name: string, handler: (request: IncomingMessage, response: ServerResponse) => void) {
      handlers.set(name, handler)
      return urlOf(name)
    },
    async stop() {
      server.close()
      server.closeAllConnections()
      await rm(scratch, { recursive: true, force: true })
    },
  }
}
