import { CAP_BYTES } from './memory-cap'

export type Way = 'action' | 'REST' | 'MCP' | 'import' | 'git' | 'fetch' | 'search' | 'command line'
export type Size = 'at' | 'just past' | 'far past'

/** Resolves to the refusal's message, or null once it is accepted. Anything else that goes wrong is thrown. */
export type Send = () => Promise<string | null>

export interface Probe {
  limit: string
  way: Way
  size: Size
  /** What a refusal must say. */
  names: RegExp
  /** Sets the scene, which is not timed. */
  prepare: () => Send | Promise<Send>
}

export interface Row extends Pick<Probe, 'limit' | 'way' | 'size'> {
  refused: boolean
  namesLimit: boolean
  message: string | null
  /** Neither accepted nor refused. */
  error: string | null
  ms: number
  /** Over an ordinary command sent the same way. */
  ratio: number
  peakMB: number
}

export const FAR_BYTES = 50_000_000
export const SLOWEST_RATIO = 50

/** A body of 50 MB is refused unread, so it may name the limit of the way that it came by instead. */
const WAY_LIMITS: Partial<Record<Way, RegExp>> = { REST: /1,000,000 bytes/, MCP: /1,?000,?000 bytes/ }

/** A probe of each size: `amounts` are at the limit, just past it and far past it. Null leaves one out. */
export function probesOf(
  { limit, names }: Pick<Probe, 'limit' | 'names'>,
  way: Way,
  amounts: (number | null)[],
  prepare: (amount: number) => Send | Promise<Send>,
): Probe[] {
  return (['at', 'just past', 'far past'] as const).flatMap((size, index) => {
    const amount = amounts[index] ?? null
    const ofWay = size === 'far past' && WAY_LIMITS[way]
    const named = ofWay ? new RegExp(`${names.source}|${ofWay.source}`) : names
    return amount === null ? [] : { limit, way, size, names: named, prepare: () => prepare(amount) }
  })
}

/** What is wrong with a result, or null. */
export function faultOf(row: Row): string | null {
  if (row.error !== null) return `failed: ${row.error}`
  if (row.peakMB * 1e6 > CAP_BYTES) return 'went over the memory cap'
  if (row.size === 'at') return row.refused ? `was refused: ${row.message}` : null
  if (!row.refused) return 'was accepted'
  if (!row.namesLimit) return `does not name the limit: ${row.message}`
  return row.ratio > SLOWEST_RATIO ? `took ${row.ratio} times as long as an ordinary command` : null
}
