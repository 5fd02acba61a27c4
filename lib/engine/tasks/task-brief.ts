import type { PastChange } from '@/lib/engine/artifacts/basis'
import type { PlanTier, RiskRow } from '@/lib/engine/artifacts/delivery'
import type { FileNote, Unit } from '@/lib/engine/artifacts/design'
import type { Learning } from '@/lib/engine/artifacts/scope'
import { listOf } from '@/lib/text/wording'
import { isBlank } from '@/lib/engine/limits'
import type { Plan, UnitCitation } from '@/lib/engine/plan/plan'
import { coveringTest, rulesFor, testCommandOf } from './conventions'
import { allFiles, mentionsIn, splitFileList } from './criterion-files'
import { dependenciesIn } from './prerequisites'
import type { STEP_NAMES, Task } from './task'
import { criteriaOf } from './unit-rows'
import { nameWordsOf } from '@/lib/text/words'

export const EFFORT: Record<PlanTier, string> = {
  fast: 'up to half a day',
  standard: 'up to a day',
  deep: 'up to a day',
}

export interface Step {
  name: (typeof STEP_NAMES)[number]
  /** Paths are in backticks. */
  text: string
}

/** All that someone needs to do a task without reading the plan. */
export interface TaskBrief {
  unit: Unit | undefined
  steps: Step[]
  scenarios: string[]
  dependencies: Task[]
  learnings: Learning[]
  /** The risks that its unit mitigates. */
  risks: RiskRow[]
  citations: UnitCitation[]
  /** Paths that an imported task's own words still name, though they were removed from the plan. */
  removedPaths: string[]
  /** The units that its own uses, and those that will use what it makes. */
  buildsOn: Unit[]
  reliedOnBy: Unit[]
  /** Where to start in its files, and what to model new ones on. */
  fileNotes: FileNote[]
  /** The past change that the design follows, or the closest that touched one of its files. */
  precedent: PastChange | undefined
  /** The paths of the repository's rules for agents. */
  rules: string[]
  testCommand: string | null
}

function quoted(paths: string[]): string {
  return listOf(
    paths.map((path) => `\`${path}\``),
    Infinity,
  )
}

/** Where tasks share a test file, the name of this one's test in it. */
export function testNameOf(plan: Pick<Plan, 'sharedTests'>, { test, criterion }: Task): string | null {
  return plan.sharedTests && test !== null && criterion !== null ? splitFileList(criterion).wording : null
}

function stepsOf({ files, test, imported }: Task, testName: string | null): Step[] {
  const itsTest = test === null ? 'its test' : quoted([test])
  const changes = (['create', 'modify', 'delete'] as const)
    .filter((intent) => files[intent].length > 0)
    .map((intent) => `${intent} ${quoted(files[intent])}`)
  const kept = [...files.create, ...files.modify]
  if (test === null && !imported) {
    return [
      { name: 'Red', text: 'These files have no test of their own. Check that the criterion does not hold yet.' },
      { name: 'Green', text: `Make the least change that meets it: ${changes.join('; ')}.` },
      { name: 'Refactor', text: 'Tidy what you changed, and keep the build and the existing tests green.' },
    ]
  }
  const named = testName === null ? 'for the criterion' : `named “${testName}”`
  return [
    {
      name: 'Red',
      text: `Write one test ${named}${test === null ? '' : ` in ${itsTest}`}. Run it, and see it fail because the behavior is missing, not because of a typo or a bad import.`,
    },
    {
      name: 'Green',
      text: `Write the least code that makes ${changes.length === 0 ? `${itsTest} pass` : `it pass: ${changes.join('; ')}`}.`,
    },
    {
      name: 'Refactor',
      text: `Tidy ${kept.length === 0 ? 'what you changed' : quoted(kept)}, and keep ${itsTest} green.`,
    },
  ]
}

function overlap(words: Set<string>, text: string): number {
  return new Set(nameWordsOf(text).filter((word) => words.has(word))).size
}

/** Of a unit with several criteria, the scenarios that are most like this one. */
function scenariosOf(unit: Unit | undefined, criterion: string): string[] {
  const scenarios = unit?.scenarios.filter((scenario) => !isBlank(scenario)) ?? []
  if (!unit || criteriaOf(unit).length === 1) return scenarios
  const words = new Set(nameWordsOf(criterion))
  const scores = scenarios.map((scenario) => overlap(words, scenario))
  const best = Math.max(...scores)
  return scenarios.filter((_, index) => (scores[index] ?? 0) * 2 > best || best === 0)
}

/** The lines that a task relies on: those cited for its criterion in its files, or all there if it was split off since. */
export function citationsOf(plan: Pick<Plan, 'citations'>, task: Task): UnitCitation[] {
  const files = new Set([...allFiles(task.files), task.test])
  const inFiles = plan.citations.filter(({ unitId, path }) => unitId === task.unitId && files.has(path))
  const isOwn = ({ criterionIds }: UnitCitation): boolean => criterionIds?.includes(task.criterionId ?? '') === true
  return inFiles.some(isOwn) ? inFiles.filter((each) => isOwn(each) || !each.criterionIds) : inFiles
}

function removedPathsOf({ formerPaths = [], files, test, title, goal, criterion }: Task): string[] {
  const gone = formerPaths.filter((path) => path !== test && !allFiles(files).includes(path))
  return gone.filter((path) => mentionsIn(`${title} ${goal} ${criterion}`).includes(path))
}

function precedentOf({ design }: Plan, paths: string[]): PastChange | undefined {
  const { precedents = [], followed } = design?.basis ?? {}
  return (
    precedents.find(({ commit }) => commit === followed) ??
    precedents.find(({ files }) => files.some(({ path }) => paths.includes(path)))
  )
}

export function taskBrief(plan: Plan, task: Task): TaskBrief {
  const { units = [], fileNotes = [] } = plan.design ?? {}
  const unit = units.find(({ id }) => id === task.unitId)
  const paths = allFiles(task.files)
  const words = new Set(nameWordsOf([task.goal, ...paths].join(' ')))
  const needed = new Set(dependenciesIn(plan)(task))
  return {
    unit,
    steps: stepsOf(task, testNameOf(plan, task)),
    scenarios: scenariosOf(unit, task.criterion ?? ''),
    dependencies: plan.tasks.filter(({ id }) => needed.has(id)),
    learnings: (plan.scope?.learnings ?? []).filter(
      ({ relevance, title, summary }) => relevance === 'HIGH' || overlap(words, `${title} ${summary}`) > 0,
    ),
    risks: plan.delivery?.risks.filter(({ unitIds }) => unitIds.includes(task.unitId ?? '')) ?? [],
    citations: citationsOf(plan, task),
    removedPaths: removedPathsOf(task),
    buildsOn: units.filter(({ id }) => unit?.dependsOn.includes(id)),
    reliedOnBy: units.filter(({ dependsOn }) => unit && dependsOn.includes(unit.id)),
    fileNotes: fileNotes.filter(({ path }) => paths.includes(path)),
    precedent: precedentOf(plan, paths),
    rules: rulesFor(plan.conventions, [...paths, task.test ?? '']),
    testCommand: testCommandOf(plan.conventions, task.test ?? coveringTest(plan.conventions, paths)),
  }
}
