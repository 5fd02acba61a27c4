import { posix } from 'node:path'
import { unitLabel } from '@/lib/engine/artifacts/design'
import type { Omission } from '@/lib/engine/gates/review'
import type { PlannedFile } from '@/lib/grounding/claims/planned-files'
import { LIKELY_OMISSION } from '@/lib/repo/fit/fit-model'
import { parseQuery } from '@/lib/repo/rank/query'
import type { JudgedFiles, Snapshot, UsualAddition } from '@/lib/repo/snapshot'

/** So many are worth a look even when none is likely. */
const ALWAYS_LISTED = 3
const MOST_LISTED = 6
const MOST_ADDITIONS = 2
const NAME_WORDS = 4

/** A path like the example's, named after the request and numbered after all those beside it. */
function newPathLike({ shape, example }: UsualAddition, request: string, snapshot: Snapshot): string {
  const folder = shape.slice(0, shape.indexOf('*'))
  const [step = '', ...below] = example.slice(folder.length).split('/')
  const numbers = snapshot.files.flatMap(({ path }) =>
    path.startsWith(folder) ? (/^[vV]?(\d+)/.exec(path.slice(folder.length))?.[1] ?? []) : [],
  )
  const highest = numbers.map(BigInt).reduce((a, b) => (b > a ? b : a), 0n)
  const [, prefix = '', digits = '', gap = ''] = /^([vV]?)(\d+)([-_]+)/.exec(step) ?? []
  const number = digits && `${prefix}${String(highest + 1n).padStart(digits.length, '0')}${gap}`
  const title = parseQuery(request).terms.filter(
    ({ inTitle, isFiller, kind }) => inTitle && !isFiller && kind === 'word',
  )
  const words = title.slice(0, NAME_WORDS).map(({ word }) => word)
  const name = words.join(step.includes('_') ? '_' : '-') || 'change'
  return folder + [number + name + (below.length > 0 ? '' : posix.extname(step)), ...below].join('/')
}

/** Each omission joins the unit of the file that it is most tied to. */
export function listOmissions(
  { omissions, additions }: JudgedFiles,
  request: string,
  planned: PlannedFile[],
  snapshot: Snapshot,
): Omission[] {
  const joining = (tiedTo: string | null): Pick<Omission, 'unitId' | 'unitLabel'>[] => {
    const unit = (planned.find(({ path }) => path === tiedTo) ?? planned[0])?.unit
    return unit ? [{ unitId: unit.id, unitLabel: unitLabel(unit) }] : []
  }
  const existing = omissions
    .filter(({ path }) => !planned.some((file) => file.path === path))
    .filter(({ chance }, place) => place < ALWAYS_LISTED || chance >= LIKELY_OMISSION)
    .slice(0, MOST_LISTED)
    .flatMap(({ path, chance, reason, tiedTo }) =>
      joining(tiedTo).map((unit): Omission => ({
        ...unit,
        path,
        intent: 'modify',
        reason,
        isLikely: chance >= LIKELY_OMISSION,
      })),
    )
  const added = additions.slice(0, MOST_ADDITIONS).flatMap((addition) => {
    const path = newPathLike(addition, request, snapshot)
    const { reason, tiedTo } = addition
    return joining(tiedTo).map((unit): Omission => ({ ...unit, path, intent: 'create', reason, isLikely: true }))
  })
  return [...existing, ...added]
}
