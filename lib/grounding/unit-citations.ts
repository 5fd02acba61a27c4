import { cite } from '@/lib/repo/citations/cite'
import type { Snapshot } from '@/lib/repo/snapshot'
import type { Outcome } from './check'
import type { PlannedFile } from './claims/planned-files'
import { unitQuery, UNITS_SEARCHED } from './queries'

/** Citations are kept in the plan, so a folder or a glob must not bring in thousands. */
const MOST_CITATIONS = 400
const AT_ONCE = 8

/** For each existing file that a unit modifies or deletes: the lines that bear most on that unit. */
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
  const units = [...new Set(wanted.map(({ unit }) => unit))].slice(0, UNITS_SEARCHED)
  const queries = new Map(units.map((unit) => [unit, unitQuery(unit)]))

  const citations: Outcome['citations'] = []
  for (let from = 0; from < wanted.length; from += AT_ONCE) {
    const batch = wanted.slice(from, from + AT_ONCE).map(async ({ unit, path }) => {
      const passage = await snapshot.passage(path, queries.get(unit) || problem)
      if (!passage || passage.lines.length === 0) return []
      const { startLine, lines } = passage
      return [{ unitId: unit.id, citation: cite({ commit: snapshot.commit, path, startLine, lines }) }]
    })
    citations.push(...(await Promise.all(batch)).flat())
  }
  return citations
}
