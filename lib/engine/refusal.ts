export type RefusalCode =
  | 'invalid'
  | 'unauthenticated'
  | 'forbidden'
  | 'not_found'
  /** The thing is not in a state that allows this. */
  | 'conflict'
  /** Someone else changed it first. */
  | 'stale'
  | 'too_large'
  | 'rate_limited'
  | 'unavailable'
  | 'internal'

export interface Refusal {
  code: RefusalCode
  /** What happened and what to do next, in plain words. */
  message: string
  /** The input that is at fault, where it is one. */
  field?: string
  /** For a stale edit: what the field holds now, and who wrote it. */
  current?: { value: unknown; version: number; by?: string | null }
}

export type Result<Value> = { ok: true; value: Value } | { ok: false; refusal: Refusal }

export class Refused extends Error {
  constructor(readonly refusal: Refusal) {
    super(refusal.message)
    this.name = 'Refused'
  }
}

export function refuse(code: RefusalCode, message: string, more: Pick<Refusal, 'field' | 'current'> = {}): never {
  throw new Refused({ code, message, ...more })
}
