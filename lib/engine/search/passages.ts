import { unitLabel, type ByUnitField, type Unit } from '@/lib/engine/artifacts/design'
import { findSubject } from '@/lib/engine/comments/subject'
import type { Plan } from '@/lib/engine/plan/plan'
import { liveTasks } from '@/lib/engine/tasks/task'

export interface Passage {
  /** `title`, `request`, a section's id, `unit.<id>` or `task.<label>`. */
  place: string
  label: string
  text: string
}

export const TITLE_PLACE = 'title'

type Lines = (string | null | undefined)[]

function passage(place: string, label: string, lines: Lines): Passage {
  return { place, label, text: lines.filter(Boolean).join('\n') }
}

function sectionsOf({ scope, research, design, delivery }: Plan): Record<string, Lines | undefined> {
  return {
    'scope.problem': [scope?.problem],
    'scope.intendedBehavior': [scope?.intendedBehavior],
    'scope.successCriteria': scope?.successCriteria.map(({ text }) => text),
    'scope.additionalContext': [scope?.additionalContext],
    'research.summary': [research?.summary],
    'research.patterns': research?.patterns.flatMap(({ summary, citation }) => [summary, citation.path]),
    'research.keyTerms': research?.keyTerms,
    'research.constraints': research?.constraints,
    'research.externalFindings': [research?.externalFindings],
    'design.approach': [design?.approach],
    'design.technicalDesign': [design?.technicalDesign],
    'design.alternatives': design?.alternatives.flatMap(({ name, tradeOff }) => [name, tradeOff]),
    'design.rolloutNotes': [design?.rolloutNotes],
    'delivery.overview': [delivery?.overview],
    'delivery.risks': delivery?.risks.flatMap(({ risk, mitigation }) => [risk, mitigation]),
    'delivery.operations': [delivery?.operations],
  }
}

function searchedIn({ name, goal, files, criteria, scenarios }: Unit): ByUnitField<string[], 'stage' | 'dependsOn'> {
  return {
    name: [name],
    goal: [goal],
    files: files.map(({ path }) => path),
    criteria: criteria.map(({ text }) => text),
    scenarios,
  }
}

/** All that search reads of a plan. */
export function passagesOf(plan: Plan): Passage[] {
  return [
    passage(TITLE_PLACE, 'Title', [plan.key, plan.title]),
    passage('request', 'Request', [plan.request]),
    ...Object.entries(sectionsOf(plan)).map(([id, lines = []]) =>
      passage(id, findSubject(plan, { kind: 'section', id })?.about ?? id, lines),
    ),
    ...(plan.design?.units ?? []).map((unit) =>
      passage(`unit.${unit.id}`, `Unit ${unitLabel(unit)}`, Object.values(searchedIn(unit)).flat()),
    ),
    ...liveTasks(plan.tasks).map(({ label, title, goal, criterion, notes, test, files }) =>
      passage(`task.${label}`, `Task ${label}`, [
        `${plan.key}-${label} ${title}`,
        goal,
        criterion,
        notes,
        test,
        ...files.create,
        ...files.modify,
        ...files.delete,
      ]),
    ),
  ].filter(({ text }) => text !== '')
}
