import { unitLabel, type Design, type Unit } from '@/lib/engine/artifacts/design'
import { changedFilesOf } from '@/lib/engine/tasks/unit-rows'

/** Past this many files, a box for each is no longer a picture. */
const MOST_FILES = 40
const MOST_ARROWS = 300
const INTENT_NOTES = { create: ' (new)', delete: ' (deleted)', modify: '', test: '' }

/** Mermaid reads `#34;` as the character with that code, so no label can end its own quotes. */
function label(text: string): string {
  return `"${text.replace(/["#&<>`%\\;*$\p{Cc}]/gu, (character) => `#${character.codePointAt(0) ?? 32};`)}"`
}

/** The units with their files, and an arrow from each to what it builds on. */
export function diagramOf({ units, fileNotes = [] }: Pick<Design, 'units' | 'fileNotes'>): string {
  const all = units.flatMap((unit) => changedFilesOf(unit).map((file) => ({ ...file, unit })))
  const files = (all.length > MOST_FILES ? [] : all).map((file, index) => ({ ...file, id: `f${index}` }))
  const boxOf = (unit: Unit): string[] => {
    const own = files.filter((file) => file.unit === unit)
    const box = `${unitLabel(unit)}[${label(unitLabel(unit))}]`
    const inside = own.map(({ id, path, intent }) => `  ${id}[${label(path + INTENT_NOTES[intent])}]`)
    return own.length > 0 ? [`subgraph ${box}`, ...inside, 'end'] : [box]
  }
  const uses = files.flatMap((from) => {
    const used = fileNotes.find(({ path }) => path === from.path)?.uses ?? []
    return files.filter(({ path }) => path !== from.path && used.includes(path)).map((to) => ({ from, to }))
  })
  const byId = new Map(units.map((unit) => [unit.id, unit]))
  const dependencies = units.flatMap((unit) =>
    unit.dependsOn
      .flatMap((id) => byId.get(id) ?? [])
      .filter((needed) => !uses.some(({ from, to }) => from.unit === unit && to.unit === needed))
      .map((needed) => `${unitLabel(unit)} --> ${unitLabel(needed)}`),
  )
  const arrows = [...uses.map(({ from, to }) => `${from.id} --> ${to.id}`), ...dependencies].slice(0, MOST_ARROWS)
  return ['flowchart LR', ...[...units.flatMap(boxOf), ...arrows].map((line) => `  ${line}`)].join('\n')
}
