import type { probeRepositoryAction } from '@/app/w/[workspace]/settings/repositories/actions'

type CredentialInput = Parameters<typeof probeRepositoryAction>[0]['credential']

/** All that was typed, kept whichever kind of address it turns out to be. */
export interface AccessDraft {
  location: string
  username: string
  token: string
  keySource: 'generate' | 'paste'
  deployKey: { publicKey: string; sealed: string } | null
  privateKey: string
}

export function newAccessDraft(location = ''): AccessDraft {
  return { location, username: '', token: '', keySource: 'generate', deployKey: null, privateKey: '' }
}

/** Only chooses the fields to show; the server reads the address for itself. */
export function credentialKind(location: string): 'token' | 'key' | null {
  const text = location.trim().replace(/^git clone\s+/, '')
  if (/^https:\/\/|^[\w-]+(\.[\w-]+)+\//i.test(text)) return 'token'
  return /^ssh:\/\/|^[\w.+-]+@|^[\w.-]{2,}:[^/\\]|^[\w.-]{2,}:\/[^/]/i.test(text) ? 'key' : null
}

export function credentialOf(draft: AccessDraft): CredentialInput {
  const kind = credentialKind(draft.location)
  if (kind === 'token' && draft.token.trim()) return { type: 'token', username: draft.username, token: draft.token }
  if (kind !== 'key') return undefined
  if (draft.keySource === 'paste') {
    return draft.privateKey.trim() ? { type: 'pasted-key', privateKey: draft.privateKey } : undefined
  }
  return draft.deployKey ? { type: 'deploy-key', sealed: draft.deployKey.sealed } : undefined
}
