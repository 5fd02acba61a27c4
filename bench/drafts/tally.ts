import { grouped } from '@/bench/random'
import { markdownTable } from '@/bench/tables'
import type { UnitFile } from '@/lib/engine/artifacts/design'
import { isMigration } from '@/lib/engine/assessment/path-roles'
import { extensionOf, folderOf, nameOf } from '@/lib/text/paths'
import { isSource, type PastChange } from './changes'

export interface Drafted {
  change: PastChange
  files: UnitFile[]
  isGuess: boolean
}

const percentOf = (part: number, whole: number): string => (whole > 0 ? ((100 * part) / whole).toFixed(1) : '')
const total = (values: number[]): number => values.reduce((sum, value) => sum + value, 0)
const meanOf = (values: number[]): string => percentOf(total(values), values.length)
const pathsOf = ({ files }: Drafted, wanted: UnitFile['intent']): string[] =>
  files.flatMap(({ path, intent }) => (intent === wanted ? path : []))

/** Of existing source files. */
function scoreOf(drafted: Drafted): { real: number; precision: number; recall: number; f1: number } {
  const { modified, isSourceOnly } = drafted.change
  const real = modified.filter((path) => isSourceOnly || isSource(path))
  const named = [...pathsOf(drafted, 'modify'), ...pathsOf(drafted, 'delete')].filter(
    (path) => isSource(path) || real.includes(path),
  )
  const hits = named.filter((path) => real.includes(path)).length
  const [precision, recall] = [hits / Math.max(1, named.length), hits / Math.max(1, real.length)]
  return { real: real.length, precision, recall, f1: (2 * hits) / Math.max(1, named.length + real.length) }
}

function byGroup(all: Drafted[], byRepo: boolean, row: (some: Drafted[]) => string[]): string[][] {
  const groups = byRepo ? [...grouped(all, ({ change }) => change.repo)] : []
  return [...groups, ['All', all] as const].map(([name, some]) => [name, String(some.length), ...row(some)])
}

/** Means over cases, in percent. */
export function draftTable(all: Drafted[], byRepo: boolean): string {
  const header = [
    'Drafts',
    'Cases',
    'Precision',
    'Recall',
    'F1',
    'F1, 3+ files',
    'Guesses',
    'F1, guesses',
    'F1, others',
  ]
  const f1Of = (some: Drafted[]): string => meanOf(some.map((drafted) => scoreOf(drafted).f1))
  return markdownTable(
    header,
    byGroup(all, byRepo, (cases) => {
      const some = cases.filter((drafted) => scoreOf(drafted).real > 0)
      const guesses = some.filter(({ isGuess }) => isGuess)
      return [
        meanOf(some.map((drafted) => scoreOf(drafted).precision)),
        meanOf(some.map((drafted) => scoreOf(drafted).recall)),
        f1Of(some),
        f1Of(some.filter((drafted) => scoreOf(drafted).real >= 3)),
        percentOf(guesses.length, some.length),
        f1Of(guesses),
        f1Of(some.filter(({ isGuess }) => !isGuess)),
      ]
    }),
  )
}

/** The same folder and kind of file, or the same file in a folder of another name. */
function isSamePlace(path: string, other: string): boolean {
  const isBeside = folderOf(path) === folderOf(other) && extensionOf(path) === extensionOf(other)
  return isBeside || (nameOf(path) === nameOf(other) && folderOf(folderOf(path)) === folderOf(folderOf(other)))
}

/** Counts over all cases. A migration's name holds its date, so only its place is compared. */
export function wideTable(all: Drafted[], byRepo: boolean): string {
  const header = [
    'Wide features',
    'Cases',
    'Modified: found',
    'Modified: right',
    'New: placed',
    'New: named',
    'Migrations',
    'New: right',
  ]
  return markdownTable(
    header,
    byGroup(all, byRepo, (some) => {
      type Paths = (drafted: Drafted) => string[]
      const count = (
        these: Paths,
        among: Paths,
        isSame = (path: string, other: string): boolean => path === other,
      ): string => {
        const found = some.map(
          (each) => these(each).filter((path) => among(each).some((other) => isSame(path, other))).length,
        )
        return `${total(found)} of ${total(some.map((each) => these(each).length))}`
      }
      const modified: Paths = ({ change }) => change.modified
      const made: Paths = ({ change }) => change.created.filter(isSource)
      const toModify: Paths = (drafted) => pathsOf(drafted, 'modify')
      const toCreate: Paths = (drafted) => pathsOf(drafted, 'create')
      const code: Paths = (drafted) => made(drafted).filter((path) => !isMigration(path))
      return [
        count(modified, toModify),
        count(toModify, modified),
        count(code, toCreate, isSamePlace),
        count(code, toCreate),
        count((drafted) => made(drafted).filter(isMigration), toCreate, isSamePlace),
        count(toCreate, made, isSamePlace),
      ]
    }),
  )
}
