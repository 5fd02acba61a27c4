/** A tab says again this often that it is there. */
export const PRESENCE_RENEW_MS = 15_000
/** One that could not say goodbye is gone this long after its last word. */
export const PRESENCE_LEASE_MS = 35_000

/** Someone who has a plan on screen. They can be in several fields, with a window for each. */
export interface Present {
  id: string
  name: string
  fields: string[]
}
