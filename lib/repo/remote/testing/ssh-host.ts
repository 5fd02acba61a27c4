import { spawn } from 'node:child_process'
import { generateKeyPairSync } from 'node:crypto'
import { once } from 'node:events'
import { createServer, type AddressInfo, type Socket } from 'node:net'
import ssh2, { type AuthContext, type ParsedKey, type ServerChannel } from 'ssh2'

export type SshHost = Awaited<ReturnType<typeof startSshHost>>

function parseKey(text: string): ParsedKey {
  const key = ssh2.utils.parseKey(text)
  if (key instanceof Error) throw key
  return key
}

function newHostKey() {
  const { privateKey } = generateKeyPairSync('ec', { namedCurve: 'prime256v1' })
  const pem = privateKey.export({ type: 'sec1', format: 'pem' }).toString()
  const key = parseKey(pem)
  return { pem, publicKey: `${key.type} ${key.getPublicSSH().toString('base64')}` }
}

function runService(service: string, folder: string, channel: ServerChannel) {
  const git = spawn('git', [service, '--', folder], { env: { NODE_ENV: 'test', PATH: process.env.PATH } })
  channel.pipe(git.stdin).on('error', () => undefined)
  git.stdout.pipe(channel, { end: false })
  git.stderr.pipe(channel.stderr, { end: false })
  git.on('close', (code) => {
    channel.exit(code ?? 1)
    channel.end()
  })
  channel.on('close', () => git.kill())
}

/** An ssh server on loopback that lets authorised keys run only git. With `keyType`, it takes no other, as Azure DevOps. */
export async function startSshHost({ keyType }: { keyType?: string } = {}) {
  let hostKey = newHostKey()
  const authorized: ParsedKey[] = []
  const refusals = new Map<string, string>()

  function isAuthorized(context: AuthContext) {
    if (context.method !== 'publickey') return false
    const { key: offered, signature, blob, hashAlgo } = context
    const key = authorized.find((each) => each.getPublicSSH().equals(offered.data))
    if (!key || (keyType && key.type !== keyType)) return false
    return !signature || !blob || key.verify(blob, signature, hashAlgo)
  }

  function execute(command: string, channel: ServerChannel) {
    const [, service, folder = ''] = /^git-(upload-pack|receive-pack) '(.*)'$/.exec(command) ?? []
    if (service && !refusals.has(service)) return runService(service, folder, channel)
    channel.stderr.write(refusals.get(service ?? '') ?? 'Only git may be run.\n', () => {
      channel.exit(1)
      channel.end()
    })
  }

  const sockets = new Set<Socket>()
  const server = createServer((socket) => {
    sockets.add(socket)
    new ssh2.Server({ hostKeys: [hostKey.pem] }, (client) => {
      client.on('error', () => undefined)
      client.on('authentication', (context) =>
        isAuthorized(context) ? context.accept() : context.reject(['publickey']),
      )
      client.on('session', (open) => open().on('exec', (accept, _reject, { command }) => execute(command, accept())))
    }).injectSocket(socket)
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')

  return {
    firstHostKey: hostKey.publicKey,
    /** Returns the public half. */
    replaceHostKey: () => (hostKey = newHostKey()).publicKey,
    urlOf: (folder: string) => `ssh://git@127.0.0.1:${(server.address() as AddressInfo).port}${folder}`,
    authorize: (publicKey: string) => void authorized.push(parseKey(publicKey)),
    /** Answers in a host's own words, where it would run this service. */
    refuse: (service: 'upload-pack' | 'receive-pack', words: string) => void refusals.set(service, `${words}\n`),
    stop() {
      server.close()
      for (const socket of sockets) socket.destroy()
    },
  }
}
