import { unitFields, type Unit } from '@/lib/engine/artifacts/design'
import type { Criterion } from '@/lib/engine/artifacts/scope'
import { LIMITS } from '@/lib/engine/limits'
import type { Command } from '@/lib/engine/plan/decide'
import { findField, versionOf } from '@/lib/engine/plan/fields'
import type { Plan } from '@/lib/engine/plan/plan'
import { refuse } from '@/lib/engine/refusal'
import { sameJson } from '@/lib/engine/same-json'
import { documentUnits, type PlanDocument } from '@/lib/formats/plan-document'
import { openArtifact } from '@/lib/formats/read-artifacts/artifact-file'
import { checkForm } from '@/lib/formats/read-artifacts/check-artifacts'
import { readDesign, readInput, readResearch, readScope } from '@/lib/formats/read-artifacts/read-artifacts'
import { readTask } from '@/lib/formats/read-artifacts/read-task'
import { readPlan } from '@/lib/formats/read-plan'
import type { IncomingEdit } from './incoming-edits'
import { joinParts, splitParts, withPart } from './parts'
import { kindOf, taskLabelOf } from './tracked-file'

interface Edits {
  plan: Plan
  newId: () => string
}

/** For each thing that a file says, the commands that make the plan say so. */
type Setters<Document> = { [Name in keyof Document]?: (value: Document[Name]) => Command[] }

function changed<Document>(before: Document, after: Document, setters: Setters<Document>): Command[] {
  const names = Object.keys(setters) as (keyof Document)[]
  return names.flatMap((name) => (sameJson(before[name], after[name]) ? [] : (setters[name]?.(after[name]) ?? [])))
}

function setter({ plan }: Edits, field: string): (value: unknown) => Command[] {
  return (value) => [{ type: 'edit', field, value, version: versionOf(plan, field) }]
}

/** A row keeps its id, and so its task and comments, if its text is the same or it stands in a reworded one's place. */
function withIds<Row, Old extends { id: string }>(
  { newId }: Edits,
  rows: Row[],
  old: Old[],
  isSame: (row: Row, old: Old) => boolean,
): (Row & { id: string })[] {
  const free = new Set(old)
  const take = (found: Old | undefined): string | undefined => (found && free.delete(found) ? found.id : undefined)
  const ids = rows.map((row) => take([...free].find((each) => isSame(row, each))))
  const isReworded = ids.filter((id) => id === undefined).length === free.size
  return rows.map((row, at) => ({ ...row, id: ids[at] ?? take(isReworded ? [...free][0] : old[at]) ?? newId() }))
}

function criteria(edits: Edits, texts: string[], old: Criterion[] = []): Criterion[] {
  const rows = texts.map((text) => ({ text }))
  return withIds(edits, rows, old, (row, { text }) => row.text === text.trim())
}

function unitIds({ plan }: Edits): Map<string, string> {
  return new Map(plan.design?.units.map(({ id, number }) => [`U${number}`, id]))
}

function setUnits(edits: Edits, units: Unit[]): Command[] {
  const old = edits.plan.design?.units ?? []
  const [ids, written] = [unitIds(edits), documentUnits(old)]
  const added = units.filter(({ id }) => !ids.has(id)).toSorted((a, b) => a.number - b.number)
  for (const { id } of added) ids.set(id, edits.newId())
  const idOf = (label: string): string => ids.get(label) ?? refuse('invalid', `There is no unit ${label} to depend on.`)
  const fields = units.flatMap((unit) => {
    const set = (name: string): ((value: unknown) => Command[]) => setter(edits, `unit.${idOf(unit.id)}.${name}`)
    const own = old.find(({ number }) => number === unit.number)?.criteria
    const before: Partial<Unit> = written.find(({ id }) => id === unit.id) ?? {}
    return changed(before, unit, {
      ...Object.fromEntries(Object.keys(unitFields).map((name) => [name, set(name)])),
      dependsOn: () => set('dependsOn')(unit.dependsOn.map(idOf)),
      criteria: () =>
        set('criteria')(
          criteria(
            edits,
            unit.criteria.map(({ text }) => text),
            own,
          ),
        ),
    })
  })
  const removed = written.filter(({ id }) => !units.some((unit) => unit.id === id))
  return [
    ...added.map(({ id }): Command => ({ type: 'addUnit', unitId: idOf(id) })),
    ...fields,
    ...removed.map(({ id }): Command => ({ type: 'removeUnit', unitId: idOf(id) })),
  ]
}

function designSetters(edits: Edits): Setters<Pick<PlanDocument, 'technicalDesign' | 'units' | 'alternatives'>> {
  const old = edits.plan.design?.alternatives ?? []
  return {
    technicalDesign: setter(edits, 'design.technicalDesign'),
    units: (units) => setUnits(edits, units),
    alternatives: (rows) =>
      setter(edits, 'design.alternatives')(withIds(edits, rows, old, (a, b) => a.name === b.name)),
  }
}

/** A deep plan's file has the rollout notes and the operational ones in one section. */
function setNotes(edits: Edits, text: string, isDeep: boolean): Command[] {
  const rollout = edits.plan.design?.rolloutNotes.trim() ?? ''
  const operations = isDeep ? (edits.plan.delivery?.operations.trim() ?? '') : ''
  if (text.endsWith(operations))
    return setter(edits, 'design.rolloutNotes')(text.slice(0, text.length - operations.length).trim())
  if (text.startsWith(rollout)) return setter(edits, 'delivery.operations')(text.slice(rollout.length).trim())
  return [...setter(edits, 'design.rolloutNotes')(''), ...setter(edits, 'delivery.operations')(text)]
}

function sound<Read extends { problems: string[] }>(read: Read): Read {
  return read.problems.length === 0 ? read : refuse('invalid', read.problems.join(' '))
}

function planCommands(edits: Edits, before: PlanDocument, after: PlanDocument): Command[] {
  const ids = unitIds(edits)
  return changed(before, after, {
    ...designSetters(edits),
    title: setter(edits, 'plan.title'),
    overview: setter(edits, 'delivery.overview'),
    approach: setter(edits, 'design.approach'),
    tier: (tier) => (tier ? setter(edits, 'delivery.tierPreference')(tier) : []),
    rolloutNotes: (text) => setNotes(edits, text, before.tier === 'deep'),
    risks(risks) {
      const rows = risks.map((row) => ({ ...row, unitIds: row.unitIds.flatMap((label) => ids.get(label) ?? []) }))
      const old = edits.plan.delivery?.risks ?? []
      return setter(edits, 'delivery.risks')(withIds(edits, rows, old, (a, b) => a.risk === b.risk))
    },
  })
}

function taskCommands(edits: Edits, label: string | null, before: string, after: string): Command[] {
  const task = edits.plan.tasks.find((each) => each.label === label)
  if (!task) return []
  const unit = edits.plan.design?.units.find(({ id }) => id === task.unitId)
  const own =
    (name: string) =>
    (value: unknown): Command[] =>
      findField(edits.plan, `task.${task.id}.${name}`) ? setter(edits, `task.${task.id}.${name}`)(value) : []
  return changed(readTask(before), readTask(after), {
    title: own('title'),
    goal: own('goal'),
    test: own('test'),
    priority: (priority) => (priority ? [{ type: 'setTaskPriority', taskId: task.id, priority }] : []),
    criterion(text) {
      const rows = unit?.criteria.map((each) => (each.id === task.criterionId ? { ...each, text } : each))
      return unit ? setter(edits, `unit.${unit.id}.criteria`)(rows) : []
    },
  })
}

function fileCommands(edits: Edits, path: string, before: string, after: string): Command[] {
  const set = (field: string): ((value: unknown) => Command[]) => setter(edits, field)
  const setCriteria = (texts: string[]): Command[] =>
    set('scope.successCriteria')(criteria(edits, texts, edits.plan.scope?.successCriteria))
  const scope = { intendedBehavior: set('scope.intendedBehavior'), additionalContext: set('scope.additionalContext') }
  switch (kindOf(path)) {
    case 'input':
      return changed(readInput(before), readInput(after), { ...scope, goals: setCriteria })
    case 'scope':
      return changed(readScope(before), readScope(after), {
        ...scope,
        problem: set('scope.problem'),
        domain: set('scope.domain'),
        successCriteria: setCriteria,
      })
    case 'research':
      return changed(readResearch(before), readResearch(after), {
        summary: set('research.summary'),
        keyTerms: set('research.keyTerms'),
        constraints: set('research.constraints'),
        externalFindings: set('research.externalFindings'),
        stack: (items) =>
          set('research.stack')(
            items.map(({ label, ...item }) => {
              const [, name = label, version = null] = /^(.+) ([v^~>=]*\d\S*)$/.exec(label) ?? []
              const known = edits.plan.research?.stack.find(
                (old) => `${old.name} ${old.version ?? ''}`.trim() === label,
              )
              return { name, version, ...known, ...item }
            }),
          ),
      })
    case 'design':
      return changed(readDesign(before).design, sound(readDesign(after)).design, {
        ...designSetters(edits),
        approach: set('design.approach'),
        rolloutNotes: set('design.rolloutNotes'),
      })
    case 'delivery':
      return planCommands(edits, readPlan(before).plan, sound(readPlan(after)).plan)
    case 'task':
      return taskCommands(edits, taskLabelOf(path), before, after)
    default:
      return []
  }
}

/**
 * The commands that take an edit into the plan: none where the board has no place for it. `board` is the file as the
 * board writes it now. Throws `Refused` for an edit that would leave the file malformed.
 */
export function editCommands(edits: Edits, path: string, board: string, { part, theirs }: IncomingEdit): Command[] {
  const parts = splitParts(path, board)
  const edited = joinParts(withPart(parts, part, theirs, parts))
  const kind = kindOf(path)
  if (kind === 'other' || kind === 'checklist' || kind === 'gate-records') return []
  // A file spells things out at more length than an artifact, but not at twice. Parsing it would take seconds.
  if (theirs.length > Math.max(2 * LIMITS.artifactBytes, board.length)) {
    refuse(
      'too_large',
      `An artifact can hold at most ${LIMITS.artifactBytes / 1000} kB. Shorten it, or split the change into two plans.`,
    )
  }
  const known = checkForm(kind, board).map(({ trigger }) => trigger)
  const fault = checkForm(kind, edited).find(
    ({ trigger, outcome }) => outcome === 'terminated' && !known.includes(trigger),
  )
  if (fault) refuse('invalid', fault.trigger)
  if (part.startsWith('key:') && part.endsWith('id')) refuse('invalid', 'An id cannot change.')
  if (part !== 'key:interactionmode') return fileCommands(edits, path, board, edited)
  return setter(edits, 'plan.mode')(openArtifact(edited).field('interactionMode').toLowerCase())
}
