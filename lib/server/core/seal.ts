import { createCipheriv, createDecipheriv, hkdfSync, randomBytes } from 'node:crypto'
import { environment } from './environment'

const CIPHER = 'aes-256-gcm'
const NONCE_BYTES = 12
const TAG_BYTES = 16

/** A key for one purpose, from the operator's secret. */
export function derivedKey(purpose: string, secret = environment().secret): Buffer {
  return Buffer.from(hkdfSync('sha256', secret, 'groundplan', purpose, 32))
}

/** Encrypts text so that it opens only for the same purpose and with the same operator's secret. */
export function seal(text: string, purpose: string): string {
  const nonce = randomBytes(NONCE_BYTES)
  const cipher = createCipheriv(CIPHER, derivedKey(purpose), nonce)
  const body = Buffer.concat([cipher.update(text, 'utf8'), cipher.final()])
  return Buffer.concat([nonce, cipher.getAuthTag(), body]).toString('base64url')
}

/** Null if it was sealed for another purpose or with another secret, or was altered. */
export function unseal(sealed: string, purpose: string, secret?: string): string | null {
  const bytes = Buffer.from(sealed, 'base64url')
  const key = derivedKey(purpose, secret)
  try {
    const decipher = createDecipheriv(CIPHER, key, bytes.subarray(0, NONCE_BYTES), { authTagLength: TAG_BYTES })
    decipher.setAuthTag(bytes.subarray(NONCE_BYTES, NONCE_BYTES + TAG_BYTES))
    return Buffer.concat([decipher.update(bytes.subarray(NONCE_BYTES + TAG_BYTES)), decipher.final()]).toString()
  } catch {
    return null
  }
}
