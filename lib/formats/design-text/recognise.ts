import type { Unit } from '@/lib/engine/artifacts/design'
import { sentenceKey } from '@/lib/engine/coherence/coverage'
import { criteriaOf } from '@/lib/engine/tasks/unit-rows'
import { stemsIn } from '@/lib/text/words'

// Text has no ids, so what it says is matched with what it said. Tasks, progress and comments hang on the outcome.

/** A label alone is enough, but counts for less than the content, so a unit may be renamed, relabelled or both. */
const WEIGHTS = { label: 2.5, name: 3, goal: 1, criteria: 3, files: 2 }
const LEAST_UNIT_LIKENESS = 1.5
const LEAST_WORDS_SHARED = 0.5
/** Past this many pairs of rows, only the same words and the same place are looked for. */
const MOST_COMPARED = 40_000

function overlap(one: ReadonlySet<string>, other: ReadonlySet<string>): number {
  return [...one].filter((each) => other.has(each)).length / Math.max(one.size, other.size, 1)
}

/** Pairs the likest first, and each only once. A likeness of 0 is none. */
function pairUp<Typed, Known>(
  pairs: Map<Typed, Known>,
  typed: Typed[],
  known: Known[],
  likeness: (typed: Typed, known: Known) => number,
): void {
  const taken = new Set(pairs.values())
  const free = known.filter((each) => !taken.has(each))
  const candidates = typed
    .filter((each) => !pairs.has(each))
    .flatMap((one) =>
      free.map((other) => ({ one, other, score: likeness(one, other) })).filter(({ score }) => score > 0),
    )
  for (const { one, other } of candidates.sort((a, b) => b.score - a.score)) {
    if (pairs.has(one) || taken.has(other)) continue
    pairs.set(one, other)
    taken.add(other)
  }
}

/** What a unit is known by. */
interface Marks extends Record<'name' | 'goal', string>, Record<'criteria' | 'files', Set<string>> {
  unit: Unit
}

function marksOf(unit: Unit): Marks {
  return {
    unit,
    name: sentenceKey(unit.name),
    goal: sentenceKey(unit.goal),
    criteria: new Set(criteriaOf(unit).map(({ text }) => sentenceKey(text))),
    files: new Set(unit.files.map(({ path }) => path.trim())),
  }
}

/** For each typed unit, the known one that it is, if any. */
export function recogniseUnits(typed: Unit[], known: Unit[]): (Unit | undefined)[] {
  const [ones, others] = [typed.map(marksOf), known.map(marksOf)]
  const pairs = new Map<Marks, Marks>()
  pairUp(pairs, ones, others, (one, other) => {
    const score =
      WEIGHTS.label * Number(one.unit.number === other.unit.number) +
      WEIGHTS.name * Number(one.name !== '' && one.name === other.name) +
      WEIGHTS.goal * Number(one.goal !== '' && one.goal === other.goal) +
      WEIGHTS.criteria * overlap(one.criteria, other.criteria) +
      WEIGHTS.files * overlap(one.files, other.files)
    return score < LEAST_UNIT_LIKENESS ? 0 : score
  })
  return ones.map((one) => pairs.get(one)?.unit)
}

/** A criterion or an alternative, and the id of what holds it. */
export interface PlacedText {
  holder: string
  text: string
}

/** For each typed row, the known one that it is: by its words, then by most of them, then by being typed over it. */
export function recogniseRows<Known extends PlacedText>(typed: PlacedText[], known: Known[]): (Known | undefined)[] {
  const pairs = new Map<PlacedText, Known>()
  const left = (): [PlacedText[], Known[]] => {
    const taken = new Set(pairs.values())
    return [typed.filter((row) => !pairs.has(row)), known.filter((row) => !taken.has(row))]
  }
  const pairByKey = (
    keyOf: (row: PlacedText) => string,
    mayPair: (rows: PlacedText[], olds: Known[]) => boolean,
  ): void => {
    const [ones, others] = left()
    const groups = new Map<string, [PlacedText[], Known[]]>(ones.map((row) => [keyOf(row), [[], []]]))
    for (const row of ones) groups.get(keyOf(row))?.[0].push(row)
    for (const row of others) groups.get(keyOf(row))?.[1].push(row)
    for (const [rows, olds] of groups.values()) {
      if (!mayPair(rows, olds)) continue
      for (const [index, old] of olds.entries()) if (rows[index]) pairs.set(rows[index], old)
    }
  }
  pairByKey(({ holder, text }) => `${holder} ${text.trim()}`, Boolean)
  pairByKey(({ text }) => sentenceKey(text), Boolean)

  const [ones, others] = left()
  if (ones.length * others.length <= MOST_COMPARED) {
    const stems = new Map([...ones, ...others].map((row) => [row, stemsIn(row.text)]))
    pairUp(pairs, ones, others, (one, other) => {
      const shared = overlap(stems.get(one) ?? new Set(), stems.get(other) ?? new Set())
      return shared < LEAST_WORDS_SHARED ? 0 : shared + (one.holder === other.holder ? 0.1 : 0)
    })
  }
  pairByKey(
    ({ holder }) => holder,
    (rows, olds) => rows.length === olds.length,
  )
  return typed.map((row) => pairs.get(row))
}
