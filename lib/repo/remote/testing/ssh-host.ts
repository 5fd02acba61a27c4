import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync } from 'node:fs'
import { appendFile, mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises'
import { createServer, type AddressInfo, type Socket } from 'node:net'
import os from 'node:os'
import path from 'node:path'
import { generateKeyPair } from '@/lib/repo/remote/ssh-keys'

export type SshHost = Awaited<ReturnType<typeof startSshHost>>

function findSshd() {
  const folders = [...(process.env.PATH ?? '').split(path.delimiter), '/usr/sbin', '/usr/local/sbin']
  const sshd = folders.map((folder) => path.resolve(folder, 'sshd')).find((file) => existsSync(file))
  if (!sshd) throw new Error('These tests need sshd. Install OpenSSH’s server (on Debian, openssh-server).')
  return sshd
}

/** A real sshd on loopback, started for each connection as inetd would, that lets authorised keys run only git. */
export async function startSshHost() {
  const sshd = findSshd()
  const scratch = await mkdtemp(path.join(os.tmpdir(), 'groundplan-sshd-'))
  const inScratch = (name: string) => path.join(scratch, name)
  // Run by root on Linux, sshd insists on this folder, which only its service creates.
  if (process.platform === 'linux' && process.getuid?.() === 0) await mkdir('/run/sshd', { recursive: true })
  const settings = [
    `HostKey ${inScratch('host-key')}`,
    `AuthorizedKeysFile ${inScratch('authorized-keys')}`,
    'AuthenticationMethods publickey',
    'StrictModes no',
    'DisableForwarding yes',
    'PermitUserRC no',
    'ForceCommand git shell -c "$SSH_ORIGINAL_COMMAND"',
  ]
  await writeFile(inScratch('config'), `${settings.join('\n')}\n`)

  /** Returns the public half. */
  async function replaceHostKey() {
    const { privateKey, publicKey } = await generateKeyPair()
    await writeFile(inScratch('host-key'), privateKey, { mode: 0o600 })
    return publicKey.split(' ').slice(0, 2).join(' ')
  }
  const firstHostKey = await replaceHostKey()

  const sockets = new Set<Socket>()
  const server = createServer((socket) => {
    const child = spawn(sshd, ['-i', '-e', '-f', inScratch('config')], { stdio: ['pipe', 'pipe', 'ignore'] })
    sockets.add(socket)
    socket.on('error', () => undefined).on('close', () => child.kill())
    socket.pipe(child.stdin).on('error', () => undefined)
    child.stdout.pipe(socket)
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')

  return {
    firstHostKey,
    replaceHostKey,
    urlOf: (folder: string) =>
      `ssh://${os.userInfo().username}@127.0.0.1:${(server.address() as AddressInfo).port}${folder}`,
    authorize: (publicKey: string) => appendFile(inScratch('authorized-keys'), `${publicKey}\n`),
    async stop() {
      server.close()
      for (const socket of sockets) socket.destroy()
      await rm(scratch, { recursive: true, force: true })
    },
  }
}
