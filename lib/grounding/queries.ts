import { posix } from 'node:path'
import { readClaimedPath } from '@/lib/engine/artifacts/claimed-path'
import { shortened } from '@/lib/text/wording'
import type { CheckedUnit, Subject } from '@/lib/engine/gates/subject'
import { LIMITS } from '@/lib/engine/limits'
import type { Snapshot } from '@/lib/repo/snapshot'
import { wordingOf } from '@/lib/engine/artifacts/design'

/** Each unit's own query costs a search, and a plan may have 200 units. */
export const UNITS_SEARCHED = 30
const SHOWN_CHARACTERS = 300

/**
 * The ranked searches for a whole subject: the problem, then the problem with its key terms. Each is asked apart, so
 * that terms can add matches but never drown those of the problem.
 */
export function subjectQueries({ problem, wanted = problem, keyTerms }: Subject): string[] {
  const said = wanted.toLowerCase()
  const terms = keyTerms.filter((term) => !said.includes(term.toLowerCase()))
  return [...new Set([wanted, problem]), ...(terms.length > 0 ? [`${wanted}\n${terms.join(', ')}`] : [])]
}

/** What a unit says that it does, without its own paths or any ending of them. */
export function unitQuery(unit: CheckedUnit): string {
  const paths = unit.files.map(({ path }) => `/${readClaimedPath(path).path}`)
  const isOwnPath = (word: string): boolean => {
    if (!/[./]\w/.test(word)) return false
    const { path } = readClaimedPath(word.slice(0, LIMITS.lineCharacters).replace(/^\(|[.:)]{1,3}$/g, ''))
    return paths.some((own) => own.endsWith(`/${path}`))
  }
  const lines = new Set(wordingOf(unit))
  return [...lines]
    .join('\n')
    .replace(/[^\s`'",;]+/g, (word) => (isOwnPath(word) ? '' : word))
    .trim()
}

/**
 * What a unit is about, apart from the names of its own files and of what they define. Anyone can copy those from
 * any file, so they must not be what makes the file relevant.
 */
export function unitTopic(unit: CheckedUnit, paths: ReadonlySet<string>, snapshot: Snapshot): string {
  const fileNames = new Set([...paths].map((path) => posix.parse(path).name))
  const isOwn = (name: string): boolean =>
    fileNames.has(name) || snapshot.definitionsOf(name).some(({ path }) => paths.has(path))
  // A plain word stays a word, even where it is also a name.
  const isWord = (piece: string): boolean => /^[A-Za-z][a-z]*$/.test(piece)
  return unitQuery(unit).replace(/`[^`\n]*`|[\w$]+(?:\.[\w$]+)*/g, (piece) =>
    isWord(piece) ? piece : piece.replace(/[\w$]+/g, (name) => (isOwn(name) ? '' : name)),
  )
}

/** All the prose of a subject, a passage at a time. */
export function proseOf({ problem, design }: Subject): string[] {
  const units = design?.units.flatMap(wordingOf) ?? []
  return [problem, ...(design ? [design.approach, design.technicalDesign] : []), ...units]
}

export function shownQuery(query: string): string {
  return shortened(
    query.trim().replace(/\s+/g, (space) => (space.includes('\n') ? ' · ' : ' ')),
    SHOWN_CHARACTERS,
  )
}
