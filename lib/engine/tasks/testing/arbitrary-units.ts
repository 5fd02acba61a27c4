import fc from 'fast-check'
import { FILE_INTENTS, type Unit } from '@/lib/engine/artifacts/design'
import { isBlank } from '@/lib/engine/limits'

export const SEEDED = { seed: 20270104, numRuns: 150 }

/** Few enough that units often share one. */
const PATHS = [
  'src/a.ts',
  'src/b.ts',
  'src/a.test.ts',
  'app/jobs.py',
  'tests/test_jobs.py',
  'app/(shop)/[id]/page.tsx',
  'db/schema.sql',
  'src/c.go',
  'docs/',
  ' ',
]

const plainText = fc.constantFrom(
  'An export is kept',
  'An export is kept',
  'Retry the job',
  'Changes b.ts only',
  '導出',
  'It is quick (over a day)',
)

/** Acyclic units with at least one criterion each, in no particular order and with gaps in their numbers. */
export function arbitraryUnits(
  text: fc.Arbitrary<string> = plainText,
  path = fc.constantFrom(...PATHS),
): fc.Arbitrary<Unit[]> {
  const seed = fc.record({
    number: fc.integer({ min: 1, max: 40 }),
    name: text,
    goal: text,
    stage: fc.constantFrom(1, 2, 3),
    earlier: fc.array(fc.nat(), { maxLength: 3 }),
    files: fc.array(fc.record({ path, intent: fc.constantFrom(...FILE_INTENTS) }), { maxLength: 9 }),
    first: text.filter((each) => !isBlank(each)),
    more: fc.array(fc.oneof(text, fc.constant(' ')), { maxLength: 3 }),
    scenarios: fc.array(text, { maxLength: 2 }),
  })
  return fc
    .uniqueArray(seed, { selector: ({ number }) => number, minLength: 1, maxLength: 8 })
    .map((seeds) =>
      seeds.map(({ earlier, first, more, ...unit }, index) => ({
        ...unit,
        id: `u${unit.number}`,
        dependsOn: index === 0 ? [] : earlier.map((pick) => `u${seeds[pick % index].number}`),
        criteria: [first, ...more].map((each, at) => ({ id: `c${unit.number}x${at}`, text: each })),
      })),
    )
    .chain((units) => fc.shuffledSubarray(units, { minLength: units.length }))
}

export function criteria(...texts: string[]) {
  return texts.map((text, index) => ({ id: `k${index}`, text }))
}

export function files(...entries: string[]) {
  return entries.map((entry) => {
    const [path, intent = 'modify'] = entry.split(' ').reverse()
    return { path, intent } as Unit['files'][number]
  })
}
