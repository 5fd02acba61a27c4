import { FILE_INTENTS, unitLabel, type Unit } from '@/lib/engine/artifacts/design'
import { isBlank, LIMITS } from '@/lib/engine/limits'
import { formatCount } from '@/lib/text/wording'
import { allFiles, filesFor, unitFiles } from './criterion-files'
import { cyclePath, findCycles } from './unit-order'
import { criteriaOf, isInsideRepository, pathsOf } from './unit-rows'

export interface UnitProblem {
  code:
    'no-units' | 'no-criterion' | 'cycle' | 'unknown-dependency' | 'self-dependency' | 'outside-path' | 'too-many-tasks'
  message: string
  /** For a cycle, its units in order: each depends on the next, and the last on the first. */
  unitIds: string[]
}

function problemsOf(unit: Unit, known: Set<string>): UnitProblem[] {
  const label = unitLabel(unit)
  const problems: UnitProblem[] = []
  const add = (code: UnitProblem['code'], message: string): void => {
    problems.push({ code, message, unitIds: [unit.id] })
  }
  if (criteriaOf(unit).length === 0) add('no-criterion', `${label} has no acceptance criterion. Give it at least one.`)
  for (const id of new Set(unit.dependsOn)) {
    if (id === unit.id) add('self-dependency', `${label} depends on itself. Remove that dependency.`)
    if (known.has(id)) continue
    const unknown = /^U\d+$/.test(id) ? `${id}, an unknown unit` : 'an unknown unit'
    add('unknown-dependency', `${label} depends on ${unknown}. Remove that dependency.`)
  }
  for (const path of FILE_INTENTS.flatMap((intent) => pathsOf(unit, intent))) {
    if (isInsideRepository(path)) continue
    add('outside-path', `${label} names ${path}, which is outside the repository. Give a path from its root.`)
  }
  return problems
}

/** It keeps a Design from its check. A plan's file may still be turned into tasks without names. */
export function missingNames(units: Unit[]): string[] {
  return units.flatMap((unit) => (isBlank(unit.name) ? `${unitLabel(unit)} has no name. Name it, or remove it.` : []))
}

/** All that keeps these units from being sliced into tasks. */
export function unitProblems(units: Unit[]): UnitProblem[] {
  if (units.length === 0) {
    return [{ code: 'no-units', message: 'The plan has no implementation units. Add at least one.', unitIds: [] }]
  }
  const known = new Set(units.map(({ id }) => id))
  const problems = units.flatMap((unit) => problemsOf(unit, known))
  for (const cycle of findCycles(units)) {
    const message = `The dependencies form a cycle: ${cyclePath(cycle)}. Remove one of them, or abandon the plan.`
    problems.push({ code: 'cycle', message, unitIds: cycle.map(({ id }) => id) })
  }
  const count = units.reduce((sum, unit) => sum + criteriaOf(unit).length, 0)
  if (count > LIMITS.tasks) {
    const message = `A plan can have at most ${formatCount(LIMITS.tasks)} tasks, and these criteria make ${formatCount(count)}. Divide it into several plans.`
    problems.push({ code: 'too-many-tasks', message, unitIds: [] })
  }
  return problems
}

export const MOST_FILES = 5

/** How a criterion is marked with its effort: "(2 days of work)", "[effort: 1 week]", "(over a day)", "(> 1 day)". */
export const OVER_A_DAY =
  / ?[([](?:(?:effort|estimate):? ?~?(?:(?:[2-9]|[1-9]\d|1\.[1-9])(?:\.\d)? ?d(?:ays)?|\d+ ?w(?:eeks?)?)|~?(?:[2-9]|1\.[1-9])(?:\.\d)? days of work|(?:(?:effort|estimate):? ?)?(?:over|more than|>) ?(?:a|one|1) ?day(?: of work)?)[)\]]/i

export interface OversizedCriterion {
  unitId: string
  criterionId: string
  text: string
  cause: 'files' | 'effort'
  files: string[]
  message: string
}

/** Criteria that are too much for one task: over five files, tests aside, or marked as over a day of work. */
export function oversizedCriteria(units: Unit[]): OversizedCriterion[] {
  return units.flatMap((unit) => {
    const inherited = unitFiles(unit)
    return criteriaOf(unit).flatMap(({ id, text }): OversizedCriterion[] => {
      const files = allFiles(filesFor(text, inherited))
      const cause = files.length > MOST_FILES ? 'files' : OVER_A_DAY.test(text) ? 'effort' : null
      if (!cause) return []
      const why = cause === 'files' ? `touches ${files.length} files` : 'is marked as over a day of work'
      const message = `“${text}” (${unitLabel(unit)}) ${why}, which is too much for one task.`
      return [{ unitId: unit.id, criterionId: id, text, cause, files, message }]
    })
  })
}
