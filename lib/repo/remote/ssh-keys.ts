import { execFile } from 'node:child_process'
import { createHash } from 'node:crypto'
import { readFile, writeFile } from 'node:fs/promises'
import path from 'node:path'
import { promisify } from 'node:util'
import { RemoteError } from './remote-error'
import { withScratchFolder } from './scratch-folder'

export interface KeyPair {
  privateKey: string
  publicKey: string
}

const PRIVATE_KEY = /-----BEGIN ([A-Z ]*PRIVATE KEY)-----([\s\S]+?)-----END \1-----/

async function keygen(args: string[]): Promise<string> {
  try {
    return (await promisify(execFile)('ssh-keygen', args, { timeout: 20_000 })).stdout.trim()
  } catch (error) {
    const { code, stderr = '' } = error as { code?: unknown; stderr?: string }
    if (code === 'ENOENT') {
      const message = 'ssh is not installed on the server. Install OpenSSH’s client, or use the repository’s https URL.'
      throw new RemoteError('setup', message)
    }
    throw new RemoteError(
      'credential',
      stderr.includes('passphrase')
        ? 'That key has a passphrase, and nobody is here to type it at each fetch. Generate a deploy key instead.'
        : 'That private key cannot be read. Paste the whole file again, or generate a deploy key instead.',
    )
  }
}

/** RSA, since Azure DevOps takes no other kind, and every host takes it at this size. */
export function generateKeyPair(): Promise<KeyPair> {
  return withScratchFolder(async (scratch) => {
    const file = path.join(scratch, 'key')
    await keygen(['-q', '-t', 'rsa', '-b', '3072', '-N', '', '-C', 'groundplan', '-f', file])
    return { privateKey: await readFile(file, 'utf8'), publicKey: (await readFile(`${file}.pub`, 'utf8')).trim() }
  })
}

/** Checks a pasted private key, and mends the line ends and indentation that pasting spoils. */
export async function readKeyPair(pasted: string): Promise<KeyPair> {
  const [, label, body] = PRIVATE_KEY.exec(pasted) ?? []
  if (label === undefined || body === undefined) {
    throw new RemoteError(
      'credential',
      /^\s*(ssh|ecdsa)-/.test(pasted)
        ? 'That is the public half of a key. Paste the private half, which starts with "-----BEGIN".'
        : 'That is not a private key. Paste the whole file, from "-----BEGIN" to the end.',
    )
  }
  const lines = body
    .trim()
    .split('\n')
    .map((line) => line.trim())
  const privateKey = [`-----BEGIN ${label}-----`, ...lines, `-----END ${label}-----`, ''].join('\n')
  return withScratchFolder(async (scratch) => {
    const file = path.join(scratch, 'key')
    await writeFile(file, privateKey, { mode: 0o600 })
    return { privateKey, publicKey: await keygen(['-y', '-P', '', '-f', file]) }
  })
}

/** As ssh prints it, and as hosts publish it. */
export function fingerprintOf(publicKey: string): string {
  const bytes = Buffer.from(publicKey.split(' ')[1] ?? '', 'base64')
  return `SHA256:${createHash('sha256').update(bytes).digest('base64').replace(/=+$/, '')}`
}
