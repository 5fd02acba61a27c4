import { z } from 'zod'
import { LIMITS } from '@/lib/engine/limits'
import { parseInput } from '@/lib/engine/parse-input'
import { refuse } from '@/lib/engine/refusal'
import { sameJson } from '@/lib/engine/same-json'
import { formatCount } from '@/lib/text/wording'
import { bumpVersion, findField, versionOf } from './fields'
import { merge } from './merge'
import type { Person } from './person'
import { ARTIFACT_NAMES, type ArtifactKind } from './phases'
import type { Plan } from './plan'
import { record, type Handlers, type Turn } from './turn'

export const editCommandSchemas = [
  z.object({
    type: z.literal('edit'),
    field: z.string().max(200),
    value: z.unknown(),
    /** The version of the field that the person started from. */
    version: z.int().min(0),
    /** The value that they started from. With it, changes made since are merged; without it, they refuse the edit. */
    base: z.unknown().optional(),
  }),
] as const

function bytesOf(value: unknown): number {
  return new TextEncoder().encode(JSON.stringify(value)).length
}

/** An artifact that is already too large may still shrink. */
export function refuseOversized(kind: ArtifactKind, before: unknown, after: unknown): void {
  if (bytesOf(after) <= Math.max(LIMITS.artifactBytes, bytesOf(before))) return
  refuse(
    'too_large',
    `The ${ARTIFACT_NAMES[kind]} can hold at most ${formatCount(LIMITS.artifactBytes / 1000)} kB. Shorten it, or split the change into two plans.`,
  )
}

/** Sets a field and leaves the event to the caller. Null if it held that value already. */
export function putField(
  { plan }: Turn,
  field: string,
  value: unknown,
): { description: string; details: Record<string, unknown> } | null {
  const found = findField(plan, field) ?? refuse('not_found', 'What you edited is no longer in the plan.')
  const after = parseInput(found.schema, value)
  if (sameJson(after, found.value)) return null
  const changed = found.with(after)
  if (found.kind) refuseOversized(found.kind, plan[found.kind], changed[found.kind])
  Object.assign(plan, changed)
  bumpVersion(plan, field)
  return { description: found.description, details: { field, before: found.value, after } }
}

/** Sets a field, for a command that has worked out the new value from the present one. */
export function setField(turn: Turn, field: string, value: unknown, summary?: string): void {
  const put = putField(turn, field, value)
  if (put) record(turn, 'plan.edited', summary ?? `edited ${put.description}`, put.details)
}

/** A person's token counts as someone else, since they do not see what it writes. */
function isSame(one: Person | null | undefined, other: Person | null): boolean {
  return one?.id === other?.id && one?.tokenId === other?.tokenId
}

/** Follows every command, so that no way of changing a field can leave out who did it. */
export function noteFieldAuthors({ plan, actor }: Turn, before: Plan): void {
  for (const [field, version] of Object.entries(plan.fieldVersions)) {
    const since = versionOf(before, field)
    const last = plan.fieldAuthors[field]
    if (version === since || isSame(last?.by, actor)) continue
    if (actor) plan.fieldAuthors[field] = { by: actor, since, previous: last?.by.name ?? null }
    else Reflect.deleteProperty(plan.fieldAuthors, field)
  }
}

export const editHandlers: Handlers<typeof editCommandSchemas> = {
  edit(turn, { field, value, version, base }) {
    const { plan, actor } = turn
    const found = findField(plan, field)
    if (!found) {
      setField(turn, field, value)
      return
    }
    const current = versionOf(plan, field)
    const author = plan.fieldAuthors[field]
    const isOwn = author !== undefined && isSame(author.by, actor)
    const merged =
      base === undefined
        ? { value, clashed: !sameJson(value, found.value) }
        : merge(base, parseInput(found.schema, value), found.value)
    const followsOwnSaves = base !== undefined && isOwn && author.since <= version
    if (merged.clashed && version !== current && !followsOwnSaves) {
      const by = (isOwn && author.since > version ? author.previous : author?.by.name) ?? null
      const who = by ?? 'A new draft or a teammate'
      refuse('stale', `${who} changed ${found.description} while you were editing it. Choose which to keep.`, {
        field,
        current: { value: found.value, version: current, by },
      })
    }
    setField(turn, field, merged.value)
  },
}
