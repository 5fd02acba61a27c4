import { posix } from 'node:path'
import type { Warning } from '@/lib/engine/gates/evidence'
import type { Snapshot } from '@/lib/repo/snapshot'
import type { Check } from './check'
import type { PlannedFile } from './claims/planned-files'
import { findOutsidePlan } from './find-outside-plan'
import { namedSymbols } from './named-symbols'
import { proseOf } from './queries'

/** Each name that no file defines costs a search of all text. */
const SEARCHED_NAMES = 20

const squashed = (name: string): string => name.toLowerCase().replace(/[^a-z\d]/g, '')

function missingPatterns({ subject }: Check, snapshot: Snapshot): Warning[] {
  return [...new Set(subject.patternPaths)]
    .filter((path) => !snapshot.file(path))
    .map((path) => {
      const moved = snapshot.renamedTo(path)
      const message = moved ? `This pattern has moved to ${moved}.` : 'This pattern’s file no longer exists.'
      return { kind: 'missing-pattern', subject: path, message }
    })
}

async function absent(names: string[], { planKey }: Check, snapshot: Snapshot): Promise<string[]> {
  const missing: string[] = []
  for (const name of names.filter((each) => snapshot.definitionsOf(each).length === 0).slice(0, SEARCHED_NAMES)) {
    if (!(await findOutsidePlan(snapshot, planKey, name))) missing.push(name)
  }
  return missing
}

/** Names that the subject relies on but the repository lacks. They never lower the confidence. */
export async function findWarnings(check: Check, snapshot: Snapshot, planned: PlannedFile[]): Promise<Warning[]> {
  const { subject } = check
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

  const unknown = (await absent(relied, check, snapshot)).map((name): Warning =>
    subject.design
      ? { kind: 'unknown-symbol', subject: name, message: 'Not in the code. Correct the name, or say that it is new.' }
      : { kind: 'unknown-term', subject: name, message: 'This key term is not in the code. Check its spelling.' },
  )
  return [...(subject.design ? [] : missingPatterns(check, snapshot)), ...unknown]
}
