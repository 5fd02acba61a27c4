import type { PlannedFile } from '@/lib/grounding/claims/planned-files'
import { cite } from '@/lib/repo/citations/cite'
import type { Passage } from '@/lib/repo/found'
import { definitionFinder } from '@/lib/repo/outline/definition-lines'
import type { Snapshot } from '@/lib/repo/snapshot'
import type { Outcome } from './check'
import { namedSymbols } from './named-symbols'
import { unitQuery, UNITS_SEARCHED } from './queries'

type Cited = Outcome['citations'][number]
type Lines = Pick<Passage, 'startLine' | 'lines'> & { name?: string }

/** Citations are kept in the plan, so a folder or a glob must not bring in thousands. */
const MOST_CITATIONS = 400
/** The longest citation, and how many lines a plan may cite before further ones are kept short. */
const [MOST_LINES, PLAN_LINES, FEWEST_LINES] = [300, 6000, 12]
const AT_ONCE = 8
const QUALIFIED = /(?<![\w$])[a-z_$][\w$]{0,80}(?:(?:\.|::|#|->)[a-z_$][\w$]{0,80}){0,5}/gi
const SHAPED_LIKE_CODE = /[a-z\d][A-Z]|\w(?:[._#]|::|->)\w/

/** The names in a text that can only mean code. A plain word does once it has backticks or parentheses. */
function namesIn(text: string): string[] {
  const symbols = new Set(namedSymbols([text]).map(({ name }) => name))
  const names = [...text.matchAll(QUALIFIED)].filter(
    ({ 0: name, index }) => symbols.has(name) || SHAPED_LIKE_CODE.test(name) || text[index - 1] === '`',
  )
  return [...new Set(names.map(([name]) => name))].filter((name) => !text.includes(`/${name}`))
}

/**
 * For each criterion, and each existing file that its unit modifies or deletes: the definitions that the criterion
 * names, else those that its unit or the problem names, else the lines that bear most on it.
 */
export async function unitCitations(
  snapshot: Snapshot,
  planned: PlannedFile[],
  problem: string,
): Promise<Outcome['citations']> {
  const changed = planned
    .filter(({ exists, intent }) => exists && (intent === 'modify' || intent === 'delete'))
    .toSorted((a, b) => Number(b.named) - Number(a.named))
  const distinct = [...new Map(changed.map((file) => [`${file.unit.id} ${file.path}`, file])).values()]
  const wanted = distinct.slice(0, MOST_CITATIONS)

  const finders = new Map<string, ReturnType<typeof definitionFinder>>()
  const paths = [...new Set(wanted.map(({ path }) => path))]
  for (let from = 0; from < paths.length; from += AT_ONCE) {
    const read = async (path: string): Promise<unknown> =>
      finders.set(path, definitionFinder(path, (await snapshot.read(path)) ?? ''))
    await Promise.all(paths.slice(from, from + AT_ONCE).map(read))
  }

  const searched = new Set<string>()
  const passages = new Map<string, Promise<Passage | null>>()
  async function linesFor(path: string, names: string[][], query: string): Promise<Lines[]> {
    const defined = names.map((some) => some.flatMap((name) => finders.get(path)?.(name) ?? []))
    const first = defined.find((found) => found.length > 0)
    if (first) return first
    if (query !== '' && searched.size < UNITS_SEARCHED) searched.add(query)
    const asked = searched.has(query) ? query : problem
    const passage = passages.get(`${path}\0${asked}`) ?? snapshot.passage(path, asked, { parse: false })
    passages.set(`${path}\0${asked}`, passage)
    return [(await passage) ?? []].flat().filter(({ lines }) => lines.length > 0)
  }

  const citations = new Map<string, Cited>()
  const ofProblem = namesIn(problem)
  let room = PLAN_LINES
  for (const unit of new Set(wanted.map((file) => file.unit))) {
    const own = wanted.filter((file) => file.unit === unit).map(({ path }) => path)
    const ofUnit = namesIn(`${unit.name}\n${unit.goal}`)
    for (const criterion of unit.criteria.length > 0 ? unit.criteria : [null]) {
      const names = [namesIn(criterion?.text ?? ''), ofUnit, ofProblem]
      const query = unitQuery(
        criterion && unit.criteria.length > 1 ? { ...unit, goal: '', criteria: [criterion] } : unit,
      )
      for (let from = 0; from < own.length; from += AT_ONCE) {
        const batch = own.slice(from, from + AT_ONCE)
        const found = await Promise.all(
          batch.map(async (path) => (await linesFor(path, names, query)).map((each) => ({ ...each, path }))),
        )
        for (const { path, startLine, lines, name } of found.flat()) {
          const place = `${unit.id} ${startLine} ${path}`
          if (!citations.has(place) && citations.size < MOST_CITATIONS) {
            const kept = lines.slice(0, room > 0 ? MOST_LINES : FEWEST_LINES)
            room -= kept.length
            const citation = cite({ commit: snapshot.commit, path, startLine, lines: kept })
            citations.set(place, { unitId: unit.id, criterionIds: [], ...(name && { symbol: name }), citation })
          }
          if (criterion) citations.get(place)?.criterionIds?.push(criterion.id)
        }
      }
    }
  }
  return [...citations.values()]
}
