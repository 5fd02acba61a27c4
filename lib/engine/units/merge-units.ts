import { diffArrays } from 'diff'
import type { ByUnitField, Unit } from '@/lib/engine/artifacts/design'
import { merge, type Merged } from '@/lib/engine/plan/merge'
import { sameJson } from '@/lib/engine/same-json'
import { ROW_LISTS, rowKey, rowsIn, withRows, type RowList } from './rows'

type Sides<Value> = [base: Value, mine: Value, theirs: Value]

/** Both sides changed this field of a unit. With no field, one removed the unit and the other changed it. */
export interface UnitClash {
  unit: Unit
  field: keyof ByUnitField<never> | null
}

function onSides<From, To>([base, mine, theirs]: Sides<From>, read: (side: From) => To): Sides<To> {
  return [read(base), read(mine), read(theirs)]
}

/** All keys of both sides, in their order, except that what I added or moved stands where I put it. */
function mergeOrder([base, mine, theirs]: Sides<string[]>): string[] {
  const placed = new Set(diffArrays(base, mine).flatMap(({ added, value }) => (added ? value : [])))
  const order = theirs.filter((key) => !placed.has(key))
  let at = 0
  for (const key of mine) {
    if (!order.includes(key)) order.splice(at, 0, key)
    at = order.indexOf(key) + 1
  }
  return order
}

function keyed<Row>(rows: Row[], keyOf: (row: Row) => string): Map<string, Row> {
  const byKey = new Map<string, Row>()
  for (const row of rows) {
    let key = keyOf(row)
    while (byKey.has(key)) key += '\n'
    byKey.set(key, row)
  }
  return byKey
}

/** Unlike `merge`, it never takes a row that came for a rewording of one that went, which a move would look like. */
function mergeRows<Row>(sides: Sides<Row[]>, keyOf: (row: Row) => string): Merged<Row[]> {
  const rows = onSides(sides, (side) => keyed(side, keyOf))
  const parts = mergeOrder(onSides(rows, (side) => [...side.keys()])).map((key) =>
    merge(...onSides(rows, (side) => side.get(key))),
  )
  return {
    value: parts.flatMap(({ value }) => (value === undefined ? [] : [value as Row])),
    clashed: parts.some(({ clashed }) => clashed),
  }
}

/** For each row's key, the units that hold it. */
function homesOf(units: Unit[], list: RowList): Map<string, string[]> {
  const homes = new Map<string, string[]>()
  for (const unit of units)
    for (const key of rowsIn(unit, list).map(rowKey)) homes.set(key, [...(homes.get(key) ?? []), unit.id])
  return homes
}

/** A row that I moved, and they have moved elsewhere or removed, stays as they left it. */
function withoutOvertakenMoves([base, mine, theirs]: Sides<Unit[]>, list: RowList): Unit[] {
  const [old, my, their] = onSides([base, mine, theirs], (units) => homesOf(units, list))
  const isOvertaken = (key: string, unitId: string): boolean => {
    const [was = [], here = [], there = []] = [old.get(key), my.get(key), their.get(key)]
    const left = was.filter((id) => !here.includes(id))
    const isMoved = left.length > 0 && !was.includes(unitId)
    return isMoved && ![...left, unitId].some((id) => there.includes(id))
  }
  return mine.map((unit) =>
    withRows(
      unit,
      list,
      rowsIn(unit, list).filter((row) => !isOvertaken(rowKey(row), unit.id)),
    ),
  )
}

/** Gives a criterion its merged words on every side, so that one side may move it while the other rewords it. */
function withAgreedWords(sides: Sides<Unit[]>): Sides<Unit[]> {
  const texts = onSides(sides, (units) => {
    const byId = new Map<string, string | null>()
    for (const { id, text } of units.flatMap(({ criteria }) => criteria)) byId.set(id, byId.has(id) ? null : text)
    return byId
  })
  const agreed = new Map<string, string>()
  for (const id of texts[0].keys()) {
    const words = onSides(texts, (side) => side.get(id))
    const { value, clashed } = merge(...words)
    if (!clashed && words.every((text) => typeof text === 'string')) agreed.set(id, String(value))
  }
  return onSides(sides, (units) =>
    units.map((unit) => ({
      ...unit,
      criteria: unit.criteria.map(({ id, text }) => ({ id, text: agreed.get(id) ?? text })),
    })),
  )
}

function mergeFields(sides: Sides<Unit>): ByUnitField<Merged> {
  const of = <Name extends keyof Unit>(name: Name): Sides<Unit[Name]> => onSides(sides, (unit) => unit[name])
  return {
    name: merge(...of('name')),
    goal: merge(...of('goal')),
    stage: merge(...of('stage')),
    dependsOn: mergeRows(of('dependsOn'), String),
    files: mergeRows(of('files'), ({ path }) => path),
    criteria: mergeRows(of('criteria'), ({ id }) => id),
    scenarios: mergeRows(of('scenarios'), String),
  }
}

/** A three-way merge of a design's units. Where both sides changed the same part, it holds `mine`. */
export function mergeUnits(base: Unit[], mine: Unit[], theirs: Unit[]): { units: Unit[]; clashes: UnitClash[] } {
  const standing = ROW_LISTS.reduce((units, list) => withoutOvertakenMoves([base, units, theirs], list), mine)
  const sides = onSides(withAgreedWords([base, standing, theirs]), (units) => keyed(units, ({ id }) => id))
  const clashes: UnitClash[] = []
  const units = mergeOrder(onSides(sides, (side) => [...side.keys()])).flatMap((id): Unit[] => {
    const [old, my, their] = onSides(sides, (side) => side.get(id))
    if (my && their) {
      const fields = Object.entries(mergeFields([old ?? their, my, their]))
      for (const [field, { clashed }] of fields)
        if (clashed) clashes.push({ unit: their, field: field as UnitClash['field'] })
      return [{ ...their, ...Object.fromEntries(fields.map(([field, { value }]) => [field, value])) }]
    }
    const only = my ?? their
    if (!only || !old) return only ? [only] : []
    if (sameJson({ ...only, number: 0 }, { ...old, number: 0 })) return []
    clashes.push({ unit: only, field: null })
    return my ? [my] : []
  })
  return { units, clashes }
}
