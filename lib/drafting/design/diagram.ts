import { dependentsOf } from '@/lib/drafting/paths'
import { unitLabel, type Unit } from '@/lib/engine/artifacts/design'
import type { Snapshot } from '@/lib/repo/snapshot'
import type { ChosenFile } from './chosen-file'
import { uses } from './group-files'

const MOST_CALLERS = 3

/** Mermaid reads `#34;` as the character with that code, so no label can end its own quotes. */
function label(text: string): string {
  return `"${text.replace(/["#&<>`%\\;*$\p{Cc}]/gu, (character) => `#${character.codePointAt(0) ?? 32};`)}"`
}

/** The units' files with an arrow from each to what it uses, and the first file's callers beside them. */
export function diagramOf(units: Unit[], files: ChosenFile[], snapshot: Snapshot): string {
  const idOf = (path: string): string => `f${files.findIndex((file) => file.path === path)}`
  const notes = { create: ' (new)', delete: ' (deleted)', modify: '', test: '' }
  const boxes = units.flatMap((unit) => [
    `subgraph ${unitLabel(unit)}[${label(unitLabel(unit))}]`,
    ...unit.files
      .filter(({ intent }) => intent !== 'test')
      .map(({ path, intent }) => `  ${idOf(path)}[${label(path + notes[intent])}]`),
    'end',
  ])
  const arrows = files.flatMap((file) =>
    files
      .filter((other) => other !== file && uses(file, other, snapshot))
      .map((other) => `${idOf(file.path)} --> ${idOf(other.path)}`),
  )
  const schemaUnit = units.find((unit) =>
    unit.files.some(({ path }) => files.some((file) => file.path === path && file.role === 'schema')),
  )
  const onSchema = schemaUnit
    ? units
        .filter(({ dependsOn }) => dependsOn.includes(schemaUnit.id))
        .map((unit) => `${unitLabel(unit)} --> ${unitLabel(schemaUnit)}`)
    : []

  const callers = dependentsOf(files[0]?.path ?? '', snapshot).filter((path) => idOf(path) === 'f-1')
  const shown = callers.length > MOST_CALLERS ? [`${callers.length} other files`] : callers
  const outside = shown.map((text, index) => `c${index}([${label(text)}]) -.-> f0`)
  return ['flowchart LR', ...[...boxes, ...arrows, ...onSchema, ...outside].map((line) => `  ${line}`)].join('\n')
}
