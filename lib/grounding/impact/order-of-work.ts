import type { CheckedUnit } from '@/lib/engine/gates/subject'
import { orderUnits } from '@/lib/engine/tasks/unit-order'
import type { PlannedFile } from '@/lib/grounding/claims/planned-files'

/** Each item after those it needs, and otherwise in the given order. A cycle is cut where it closes. */
function afterNeeds<Item>(items: Item[], needsOf: (item: Item) => Item[]): Item[] {
  const seen = new Set<Item>()
  const ordered: Item[] = []
  const visit = (item: Item): void => {
    if (seen.has(item)) return
    seen.add(item)
    needsOf(item).forEach(visit)
    ordered.push(item)
  }
  items.forEach(visit)
  return ordered
}

const TURN = { create: 0, modify: 1, delete: 2, test: 3 }

/** Paths unit by unit, dependencies first. Within a unit: new files, then each file after those it imports, then tests. */
export function orderOfWork(
  units: CheckedUnit[],
  planned: PlannedFile[],
  importsOf: (path: string) => string[],
): string[] {
  // Units in a cycle have no order, and come last.
  const ordered = [...new Set([...orderUnits(units), ...units])].flatMap((unit) => {
    const files = planned.filter((file) => file.unit === unit).sort((a, b) => TURN[a.intent] - TURN[b.intent])
    // A file that goes must outlast its importers, so only those that stay are pulled forward.
    const staying = new Set(files.filter(({ intent }) => intent === 'modify').map(({ path }) => path))
    return afterNeeds(
      files.map(({ path }) => path),
      (path) => importsOf(path).filter((imported) => staying.has(imported)),
    )
  })
  return [...new Set(ordered)]
}
