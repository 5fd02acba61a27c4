import { z } from 'zod'
import { sameJson } from '@/lib/engine/same-json'

/** Steps that each put a value at a path, or without a value remove the key there. */
export const patchSchema = z.array(z.object({ path: z.array(z.string()), value: z.unknown().optional() }))
export type Patch = z.infer<typeof patchSchema>

type Container = Record<string, unknown>

function isContainer(value: unknown): value is Container {
  return typeof value === 'object' && value !== null
}

/** A list that got shorter is replaced whole, so a patch never leaves a hole. */
function canGrowInto(before: Container, after: Container): boolean {
  return Array.isArray(before) ? Array.isArray(after) && after.length >= before.length : !Array.isArray(after)
}

/** What turns one JSON value into another. */
export function patchBetween(before: unknown, after: unknown, path: string[] = []): Patch {
  if (before === after) return []
  if (!isContainer(before) || !isContainer(after) || !canGrowInto(before, after)) return [{ path, value: after }]
  const patch: Patch = Object.keys(before)
    .filter((key) => !Object.hasOwn(after, key))
    .map((key) => ({ path: [...path, key] }))
  for (const key of Object.keys(after)) {
    const old = Object.hasOwn(before, key) ? before[key] : undefined
    // Comparing is far quicker than patching, and most of a plan stays as it was.
    if (!sameJson(old, after[key])) patch.push(...patchBetween(old, after[key], [...path, key]))
  }
  return patch
}

/** Takes a plan from one revision to another. */
export interface PlanChange {
  from: number
  to: number
  patch: Patch
}

export function changeBetween(before: { revision: number }, after: { revision: number }): PlanChange {
  return { from: before.revision, to: after.revision, patch: patchBetween(before, after) }
}

function put(target: unknown, [key, ...rest]: string[], value: unknown): unknown {
  if (key === undefined) return value
  const inner = put((target as Container)[key], rest, value)
  if (Array.isArray(target)) return target.toSpliced(Number(key), 1, inner)
  const { [key]: _removed, ...others } = target as Container
  return inner === undefined ? others : { ...(target as Container), [key]: inner }
}

/** A copy that shares whatever the patch leaves alone. */
export function applyPatch<Value>(before: Value, patch: Patch): Value {
  return patch.reduce<unknown>((target, { path, value }) => put(target, path, value), before) as Value
}
