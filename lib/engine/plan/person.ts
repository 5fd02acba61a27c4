export interface Person {
  id: string
  name: string
  /** Set when they act through an API token. `id` is still theirs, and `name` is the token's. */
  tokenId?: string
}
