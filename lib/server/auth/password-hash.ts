import { randomBytes, scrypt, type ScryptOptions } from 'node:crypto'
import { promisify } from 'node:util'
import { isSameSecret } from '@/lib/server/core/same-secret'

/** A stored hash does not name its cost, so another cost needs another form of hash. */
const COST = { N: 16_384, r: 16, p: 1, maxmem: 64 * 1024 * 1024 }
const derive = promisify<string, string, number, ScryptOptions, Buffer>(scrypt)

async function hashWith(salt: string, password: string): Promise<string> {
  return `${salt}:${(await derive(password.normalize('NFKC'), salt, 64, COST)).toString('hex')}`
}

export function hashPassword(password: string): Promise<string> {
  return hashWith(randomBytes(16).toString('hex'), password)
}

/** Takes as long without a hash, so that the time does not tell who has an account. */
export async function isPassword(password: string, hash: string | null): Promise<boolean> {
  const [salt = ''] = (hash ?? '').split(':')
  return isSameSecret(await hashWith(salt, password), hash ?? '')
}
