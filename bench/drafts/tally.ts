import { markdownTable } from '@/bench/tables'
import { assessRisk } from '@/lib/engine/assessment/risk'
import type { Artifacts } from '@/lib/engine/plan/plan'
import type { PastChange } from './changes'

/** How many were right, and of how many. */
type Share = [number, number]

const COLUMNS = {
  units: 'Units with a changed file',
  found: 'Source files found',
  wrong: 'Files wrongly named',
  tests: 'Test paths right',
  risk: 'Risk right',
}

export type Tally = Record<keyof typeof COLUMNS, Share>

function share<Item>(items: Item[], holds: (item: Item) => boolean): Share {
  return [items.filter(holds).length, items.length]
}

export function tallyOf({ design, research }: Pick<Artifacts, 'design' | 'research'>, change: PastChange): Tally {
  const files = design.units.flatMap((unit) => unit.files)
  const pathsOf = (among: typeof files, isTest: boolean): string[] => [
    ...new Set(among.filter(({ intent }) => (intent === 'test') === isTest).map(({ path }) => path)),
  ]
  const named = pathsOf(files, false)
  const isTouched = (path: string): boolean => change.touched.includes(path)
  return {
    units: share(design.units, (unit) => pathsOf(unit.files, false).some(isTouched)),
    found: share(change.sources, (path) => named.includes(path)),
    wrong: share(named, (path) => !isTouched(path)),
    // A change that came without a test cannot say where one belongs.
    tests: share(change.tests.length > 0 ? pathsOf(files, true) : [], isTouched),
    risk: share(change.risk ? [change.risk] : [], (risk) => risk === assessRisk(research, design).level),
  }
}

export function tallyTable(tallies: Map<string, Tally>): string {
  const keys = Object.keys(COLUMNS) as (keyof Tally)[]
  const row = (name: string, among: Tally[]): string[] => [
    name,
    ...keys.map((key) => {
      const sum = (at: 0 | 1): number => among.reduce((total, tally) => total + tally[key][at], 0)
      return sum(1) === 0 ? '' : `${sum(0)} of ${sum(1)}`
    }),
  ]
  return markdownTable(
    ['Change', ...Object.values(COLUMNS)],
    [...[...tallies].map(([name, tally]) => row(name, [tally])), row('all', [...tallies.values()])],
  )
}
