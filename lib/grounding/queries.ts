import { readClaimedPath } from '@/lib/engine/artifacts/claimed-path'
import type { Unit } from '@/lib/engine/artifacts/design'
import { shortened } from '@/lib/engine/assessment/wording'
import type { Subject } from '@/lib/engine/gates/subject'

const SHOWN_CHARACTERS = 300

/** The ranked search for a whole subject. A key term that the problem already has is not said twice. */
export function subjectQuery({ problem, keyTerms }: Subject): string {
  const said = problem.toLowerCase()
  return [problem, keyTerms.filter((term) => !said.includes(term.toLowerCase())).join(', ')].join('\n').trim()
}

/** What a unit is about, without its own paths: naming a file must not be what makes it relevant. */
export function unitQuery(unit: Unit): string {
  const paths = unit.files.map(({ path }) => readClaimedPath(path).path)
  const names = new Set(paths.flatMap((path) => [path, path.slice(path.lastIndexOf('/') + 1)]))
  const isOwnPath = (word: string): boolean => /[./]/.test(word) && names.has(word.replace(/^\.\/|[.:]+\d*$/g, ''))
  const lines = new Set([unit.name, unit.goal, ...unit.criteria.map(({ text }) => text)])
  return [...lines]
    .join('\n')
    .replace(/[^\s`'",;]+/g, (word) => (isOwnPath(word) && /[./]\w/.test(word) ? '' : word))
    .trim()
}

/** All the prose of a subject, a passage at a time. */
export function proseOf({ problem, design }: Subject): string[] {
  const units = design?.units.flatMap((unit) => [unit.name, unit.goal, ...unit.criteria.map(({ text }) => text)]) ?? []
  return [problem, ...(design ? [design.approach, design.technicalDesign] : []), ...units]
}

export function shownQuery(query: string): string {
  return shortened(query.replace(/\s+/g, ' ').trim(), SHOWN_CHARACTERS)
}
