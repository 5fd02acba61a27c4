import { createHash, createPrivateKey, createPublicKey, sign } from 'node:crypto'

const KEY_TYPE = 'ssh-ed25519'
const HASH = 'sha512'
const MAGIC = Buffer.from('SSHSIG')
const VERSION = Buffer.from([0, 0, 0, 1])
/** What stands before an Ed25519 seed in PKCS #8. */
const PKCS8_PREFIX = Buffer.from('302e020100300506032b657004220420', 'hex')

export interface SigningKey {
  /** As hosts ask for it. */
  publicKey: string
  /** What `ssh-keygen -Y sign -n namespace` prints. */
  sign: (namespace: string, message: Buffer | string) => string
}

/** ssh's encoding: each value after its length. */
function packed(...values: (Buffer | string)[]): Buffer {
  return Buffer.concat(
    values.flatMap((value) => {
      const length = Buffer.alloc(4)
      length.writeUInt32BE(Buffer.byteLength(value))
      return [length, Buffer.from(value)]
    }),
  )
}

/**
 * An ssh key from 32 secret bytes, which signs as OpenSSH's PROTOCOL.sshsig says. git's own signing would need the key
 * in a file, a newer git and OpenSSH, which a server that uses only https need not have.
 */
export function signingKey(seed: Buffer): SigningKey {
  const privateKey = createPrivateKey({ key: Buffer.concat([PKCS8_PREFIX, seed]), format: 'der', type: 'pkcs8' })
  const { x = '' } = createPublicKey(privateKey).export({ format: 'jwk' })
  const publicBytes = packed(KEY_TYPE, Buffer.from(x, 'base64url'))
  return {
    publicKey: `${KEY_TYPE} ${publicBytes.toString('base64')} groundplan`,
    sign(namespace, message) {
      const signed = Buffer.concat([MAGIC, packed(namespace, '', HASH, createHash(HASH).update(message).digest())])
      const signature = packed(KEY_TYPE, sign(null, signed, privateKey))
      const whole = Buffer.concat([MAGIC, VERSION, packed(publicBytes, namespace, '', HASH, signature)])
      const lines = whole.toString('base64').match(/.{1,70}/g) ?? []
      return ['-----BEGIN SSH SIGNATURE-----', ...lines, '-----END SSH SIGNATURE-----'].join('\n')
    },
  }
}
