import type { Basis, PastChange } from '@/lib/engine/artifacts/basis'
import { shortened } from '@/lib/text/wording'
import { LIMITS } from '@/lib/engine/limits'
import { refuse } from '@/lib/engine/refusal'
import type { Precedent } from '@/lib/repo/precedents/forecast'
import type { Snapshot } from '@/lib/repo/snapshot'
import type { Choice } from './choose-files'

const MOST_LISTED_FILES = 40

/** The commit that a member named, or a refusal that says why it cannot be followed. */
export async function changeToFollow(revision: string, query: string, snapshot: Snapshot): Promise<Precedent> {
  const change = await snapshot.precedent(revision, query)
  if (!change) refuse('not_found', `This repository has no commit “${revision}”. Check its id.`)
  if (change.modified.length + change.additions.length === 0)
    refuse('invalid', `Commit “${revision}” changed only tests, or files that are gone. Name another.`)
  return change
}

function listed({ commit, subject, date, modified, additions }: Precedent): PastChange {
  const files = [
    ...additions.flatMap(({ model }) => model.files.map((path) => ({ path, isNew: true }))),
    ...modified.map((path) => ({ path, isNew: false })),
  ]
  return { commit, subject: shortened(subject, LIMITS.titleCharacters), date, files: files.slice(0, MOST_LISTED_FILES) }
}

export function basisOf({ precedents, guess }: Choice, followed?: Precedent): Basis {
  return { precedents: precedents.map(listed), followed: followed?.commit ?? null, guess }
}
