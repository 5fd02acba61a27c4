export type RemoteKind = 'https' | 'ssh' | 'local'

export interface TokenCredential {
  type: 'token'
  username: string
  token: string
}

export interface KeyCredential {
  type: 'key'
  privateKey: string
}

export type Credential = TokenCredential | KeyCredential

/** What the operator allows. */
export interface RemotePolicy {
  localRoots: readonly string[]
  /** Never connected, even inside a root: it holds every workspace's clones. */
  dataDir: string
  /** Names, addresses or CIDR ranges that may be reached although they are internal. */
  internalHosts: readonly string[]
  caFile?: string
}

export interface Remote {
  /** A URL without credentials, or a folder's path. */
  location: string
  credential: Credential | null
  /** The ssh host key to insist on. Null accepts the first one offered, and tells `onHostKey`. */
  hostKey: string | null
  onHostKey?: (hostKey: string) => void
  policy: RemotePolicy
}
