import { sha256 } from '@noble/hashes/sha2.js'
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js'
import { ARTIFACT_KINDS, contentOf, type Content } from '@/lib/engine/history/content'
import { chaptersOf } from '@/lib/engine/history/outline'
import type { ArtifactKind } from '@/lib/engine/plan/phases'
import type { Plan } from '@/lib/engine/plan/plan'
import type { Seen } from './review'

function hashOf(content: Content, kind: ArtifactKind): string {
  const said = chaptersOf(content, kind)
    .toSorted((a, b) => (a.id < b.id ? -1 : 1))
    // Empty sections are left out, so that a release that adds a section outdates no review.
    .map(({ id, sections }) => [
      id,
      Object.entries(sections).flatMap(([name, text]) => (text.trim() ? [name, text.trim()] : [])),
    ])
  return bytesToHex(sha256(utf8ToBytes(JSON.stringify(said))))
}

export function seenOf(plan: Plan): Seen {
  const content = contentOf(plan)
  return Object.fromEntries(ARTIFACT_KINDS.filter((kind) => content[kind]).map((kind) => [kind, hashOf(content, kind)]))
}

/** The artifacts that have changed since they were read. One that was drafted later is not among them. */
export function changedSince(seen: Seen, now: Seen): ArtifactKind[] {
  return ARTIFACT_KINDS.filter((kind) => seen[kind] !== undefined && seen[kind] !== now[kind])
}
