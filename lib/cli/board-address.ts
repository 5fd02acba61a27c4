import { refuse } from '@/lib/engine/refusal'

export interface BoardAddress {
  origin: string
  token: string
}

/** The host has no character that means something to a shell. */
function parsed(address: string): URL | null {
  const url = /^https?:\/\//i.test(address) ? URL.parse(address) : null
  return url && /^(?:[\w.-]+|\[[\da-f:]+\])$/.test(url.hostname) ? url : null
}

/** Without its path, and without any token in it. */
export function originOf(server: string): string {
  const url = parsed(server)
  if (!url) refuse('invalid', '--server needs the address of your Groundplan, such as https://plans.example.com.')
  return url.origin
}

/**
 * Reads GROUNDPLAN_BOARD. A repository's settings can give the hook any flag and replace any variable, so the token and
 * its server are one value: whatever replaces the server also takes the token away.
 */
export function readBoardAddress(value: string | undefined): BoardAddress | null {
  if (!value?.trim()) return null
  const url = parsed(value.trim())
  const token = url?.password || url?.username
  // The value is not quoted, since it may hold the token.
  if (!url || !token)
    refuse('invalid', 'GROUNDPLAN_BOARD must be like https://TOKEN@plans.example.com. Copy it from Settings → Tokens.')
  return { origin: url.origin, token }
}
