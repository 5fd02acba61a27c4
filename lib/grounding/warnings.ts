import { posix } from 'node:path'
import type { Warning } from '@/lib/engine/gates/evidence'
import type { Contradiction } from '@/lib/engine/gates/review'
import type { Subject } from '@/lib/engine/gates/subject'
import type { Snapshot } from '@/lib/repo/snapshot'
import { absentNames } from './absent-names'
import type { Surroundings } from './check'
import type { PlannedFile } from './claims/planned-files'
import { namedSymbols } from './named-symbols'
import { proseOf } from './queries'

const CHECKED_NAMES = 50

const squashed = (name: string): string => name.toLowerCase().replace(/[^a-z\d]/g, '')

function missingPatterns(subject: Subject, snapshot: Snapshot): Warning[] {
  return [...new Set(subject.patternPaths)]
    .filter((path) => !snapshot.file(path))
    .map((path) => {
      const moved = snapshot.renamedTo(path)
      const message = moved ? `This pattern has moved to ${moved}.` : 'This pattern’s file no longer exists.'
      return { kind: 'missing-pattern', subject: path, message }
    })
}

/** Names that the subject relies on but the repository lacks. They never lower the confidence. */
export async function findWarnings(
  subject: Subject,
  surroundings: Surroundings,
  planned: PlannedFile[],
  contradictions: Contradiction[],
): Promise<Warning[]> {
  const { snapshot } = surroundings
  // A file that is planned, or is there, answers for the symbol that it is named after.
  const fileNames = new Set(
    [...planned, ...snapshot.files].map(({ path }) => squashed(posix.basename(path).split('.')[0] ?? '')),
  )
  const prose = namedSymbols([...proseOf(subject), ...(subject.design ? [] : subject.keyTerms)])
  const inProblem = new Set(namedSymbols([subject.problem]).map(({ name }) => name))
  const relied = prose
    // What the request itself names is what is being asked for, as often as not.
    .filter(({ name, declaredNew }) => !declaredNew && !inProblem.has(name) && !fileNames.has(squashed(name)))
    .map(({ name }) => name)
    .filter((name) => !contradictions.some((found) => found.subject.endsWith(`.${name}`)))

  const unknown = (await absentNames(surroundings, relied.slice(0, CHECKED_NAMES))).map((name): Warning =>
    subject.design
      ? { kind: 'unknown-symbol', subject: name, message: 'Not in the code. Correct the name, or say that it is new.' }
      : { kind: 'unknown-term', subject: name, message: 'This key term is not in the code. Check its spelling.' },
  )
  return [...(subject.design ? [] : missingPatterns(subject, snapshot)), ...unknown]
}
