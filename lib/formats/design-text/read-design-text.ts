import { unitLabel, type Unit } from '@/lib/engine/artifacts/design'
import { isBlank } from '@/lib/engine/limits'
import { hashOfJson, sameJson } from '@/lib/engine/same-json'
import { criteriaOf } from '@/lib/engine/tasks/unit-rows'
import { inferIntent, type PathFact } from '@/lib/engine/units/infer-intent'
import type { Snapshot } from '@/lib/engine/units/patch'
import { UNNUMBERED } from '@/lib/engine/units/put-units'
import { documentUnits } from '@/lib/formats/plan-document'
import { PROSE_IDS, type TypedDesign } from './parse-design-text'
import type { LineProblem, TypedUnit } from './read-unit-lines'
import { recogniseRows, recogniseUnits, type PlacedText } from './recognise'
import { alternativesIn, writtenFiles } from './write-design-text'

/** The Design that a text was written from. `seed` makes the ids of what is new in it, the same at every reading. */
export interface TextOrigin {
  design: Snapshot
  seed: string
}

export interface ReadDesign {
  design: Snapshot
  /** In the order of `design.units`. */
  typed: TypedUnit[]
  headings: TypedDesign['headings']
  problems: LineProblem[]
}

function idMaker({ design, seed }: TextOrigin): (name: string) => string {
  const rows = [...design.units, ...design.units.flatMap(({ criteria }) => criteria), ...alternativesIn(design)]
  const taken = new Set(rows.map(({ id }) => id))
  return function make(name): string {
    const id = hashOfJson([seed, name]).slice(0, 24)
    if (taken.has(id)) return make(`${name}+`)
    taken.add(id)
    return id
  }
}

/** Writing tidies a unit. A field that still reads as it was written keeps what it held, so it counts as no edit. */
function keepingUnedited(unit: Unit, known: Unit): Unit {
  const [written = known] = documentUnits([known])
  const kept = <Name extends keyof Unit>(name: Name, asWritten: unknown = written[name]): Unit[Name] =>
    sameJson(unit[name], asWritten) ? known[name] : unit[name]
  return {
    ...unit,
    name: kept('name'),
    goal: kept('goal'),
    dependsOn: kept('dependsOn', [...new Set(known.dependsOn)]),
    files: kept('files', writtenFiles(known)),
    criteria: kept('criteria', criteriaOf(known)),
    scenarios: kept('scenarios'),
  }
}

function readUnits(
  typed: TypedUnit[],
  origin: TextOrigin,
  facts: ReadonlyMap<string, PathFact>,
  newId: (name: string) => string,
): { units: Unit[]; problems: LineProblem[] } {
  const { units: known } = origin.design
  const said = typed.map(({ unit }) => unit)
  const recognised = recogniseUnits(said, known)
  const placed = typed.map((each, index) => {
    const old = recognised[index]
    return { ...each, old, id: old?.id ?? newId(each.unit.id) }
  })
  // A label means the unit that bears it in the text: of two, the one that always did. Else it may be a former label.
  const idOf = (label: string): string | undefined => {
    const bearers = placed.filter(({ unit }) => unit.id === label)
    const former = placed.find(({ old }) => old && unitLabel(old) === label)
    return (bearers.find((each) => each === former) ?? bearers[0] ?? former)?.id
  }
  const rowsOf = (holder: string, unit: Unit): (PlacedText & { id: string })[] =>
    criteriaOf(unit).map((criterion) => ({ ...criterion, holder }))
  const oldCriteria = recogniseRows(
    placed.flatMap(({ id, unit }) => rowsOf(id, unit)),
    known.flatMap((unit) => rowsOf(unit.id, unit)),
  ).values()

  const problems: LineProblem[] = []
  const units = placed.map(({ id, old, unit, files, line, lines }): Unit => {
    const dependsOn = unit.dependsOn.flatMap((label) => {
      const needed = idOf(label)
      // As in the form, a unit that is removed takes the dependencies on it along.
      const isRemoved = known.some((each) => unitLabel(each) === label)
      if (!needed && !isRemoved)
        problems.push({ line: lines.dependencies ?? line, message: `There is no unit ${label} to depend on.` })
      return needed ?? []
    })
    const taken = new Set<string>()
    const criteria = criteriaOf(unit).map(({ text }) => {
      const oldId = oldCriteria.next().value?.id
      const criterion = { id: oldId === undefined || taken.has(oldId) ? newId(text) : oldId, text }
      taken.add(criterion.id)
      return criterion
    })
    const others = said.filter((other) => other !== unit)
    const read: Unit = {
      ...unit,
      id,
      number: old?.number ?? UNNUMBERED,
      dependsOn: [...new Set(dependsOn)],
      files: files.map(({ path, intent, isBare }) => ({
        path,
        intent: isBare ? inferIntent(facts.get(path), others) : intent,
      })),
      criteria,
    }
    return old ? keepingUnedited(read, old) : read
  })
  return { units, problems }
}

function readAlternatives(typed: TypedDesign, origin: TextOrigin, newId: (name: string) => string): unknown {
  const all = alternativesIn(origin.design)
  const known = all.filter(({ name, tradeOff }) => !isBlank(name + tradeOff))
  const rows = typed.alternatives.filter(({ name, tradeOff }) => !isBlank(name + tradeOff))
  const written = known.map(({ name, tradeOff }) => ({ name: name.trim(), tradeOff: tradeOff.trim() }))
  if (sameJson(rows, written)) return all
  const placed = <Row extends { name: string }>(row: Row): Row & PlacedText => ({ ...row, holder: '', text: row.name })
  const olds = recogniseRows(rows.map(placed), known.map(placed))
  return rows.map((row, index) => ({ id: olds[index]?.id ?? newId(row.name), ...row }))
}

/** The units with the numbers that people know them by: a new one has that of the text until it is saved. */
export function labelledUnits({ design, typed }: ReadDesign): Unit[] {
  return design.units.map((unit, index) =>
    unit.number === UNNUMBERED ? { ...unit, number: typed[index]?.unit.number ?? UNNUMBERED } : unit,
  )
}

/** The Design that a text describes, with the ids that its parts had. `facts` give bare paths their intent. */
export function readDesignText(
  typed: TypedDesign,
  origin: TextOrigin,
  facts: ReadonlyMap<string, PathFact> = new Map(),
): ReadDesign {
  const newId = idMaker(origin)
  const { units, problems } = readUnits(typed.units, origin, facts, newId)
  const prose = PROSE_IDS.map((id): [string, unknown] => {
    const known = origin.design.fields[id] as string
    return [id, (typed.prose[id] ?? known.trim()) === known.trim() ? known : typed.prose[id]]
  })
  const fields = { ...Object.fromEntries(prose), 'design.alternatives': readAlternatives(typed, origin, newId) }
  return {
    design: { units, fields },
    typed: typed.units,
    headings: typed.headings,
    problems: [...typed.problems, ...problems].sort((a, b) => a.line - b.line),
  }
}
