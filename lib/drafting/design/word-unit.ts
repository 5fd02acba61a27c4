import { nameOf } from '@/lib/engine/assessment/path-roles'
import { baseOf } from '@/lib/drafting/paths'
import { isOrder } from '@/lib/drafting/request/ask'
import type { Brief } from '@/lib/drafting/request/brief'
import { hasFiniteVerb } from '@/lib/drafting/request/instruction'
import { code, lowerFirst, sharedCount, stemsOf, withoutStop } from '@/lib/drafting/request/words'

import { capitalised, listOf, shortened } from '@/lib/engine/assessment/wording'
import { opensWithCommand } from '@/lib/engine/assessment/command'
import { criterionTitle } from '@/lib/engine/tasks/task-wording'
import { LIMITS } from '@/lib/engine/limits'
import { labelOf, placeOf, placesOf, shortPath, withoutNamed, type ChosenFile } from './chosen-file'
import type { Group } from './group-files'
import { scenario, scenariosFor } from './scenarios'

export interface UnitWording {
  name: string
  goal: string
  criteria: string[]
  scenarios: string[]
}

/** Ends a sentence about the work: "to hide the button", or `for “Login fails”`. */
export function purposeOf({ instruction, title, kind, criteria: [first = ''] }: Brief): string {
  if (!instruction) {
    if (opensWithCommand(title)) return `to ${lowerFirst(title)}`
    if (kind === 'fix') return `to fix “${title}”`
    const isOutcome = hasFiniteVerb(first) && first.length <= 160 && sharedCount(stemsOf(first), stemsOf(title)) > 1
    return isOutcome ? `so that ${lowerFirst(withoutStop(first))}` : `for “${title}”`
  }
  const { negated, verb, object, rest } = instruction
  const what = `${object}${rest}`.trim()
  return what.length > 160 ? `for “${title}”` : `${negated ? 'so as not to' : 'to'} ${verb} ${what}`
}

/** The `main` group is the one that is named after the request. */
export function wordUnit(group: Group, groups: Group[], main: Group | undefined, brief: Brief): UnitWording {
  const wording = wordingOf(group, groups, group === main, brief)
  return {
    ...wording,
    name: shortened(wording.name.replaceAll('`', ''), LIMITS.titleCharacters),
    criteria: wording.criteria.map((text) => shortened(text, LIMITS.lineCharacters)),
    scenarios: [...new Set(wording.scenarios)],
  }
}

function wordingOf(group: Group, groups: Group[], isMain: boolean, brief: Brief): UnitWording {
  const [lead] = group.files
  const purpose = purposeOf(brief)
  const isSole = groups.every((other) => other === group || other.criteria.length === 0)
  const [only, second] = group.criteria
  const aim = !isSole && only && !second && !isOrder(only) ? `so that ${lowerFirst(withoutStop(only))}` : purpose
  const sure = group.files.filter((file) => file === lead || !file.isCandidate)
  const goal = `${workOf(sure.map((file) => withoutNamed(file, aim)))} ${aim}.`
  const scenarios = group.criteria.flatMap((criterion) => scenariosFor(criterion, brief))

  if (lead.role === 'schema') {
    const criteria =
      group.criteria.length > 0
        ? group.criteria
        : ['The schema change applies to an existing database and keeps its data']
    const kept = brief.survey?.flows.flatMap(({ data }) => (data ? lowerFirst(withoutStop(data)) : [])) ?? []
    const holding = kept.length > 0 ? ` It must hold: ${shortened(kept.join('; '), 600)}.` : ''
    const upgrade = scenario(
      'Upgrade',
      'a database at the previous version, with rows in it',
      'it migrates and every row is still readable',
    )
    return { name: 'Change the schema', goal: goal + holding, criteria, scenarios: [...scenarios, upgrade] }
  }
  if (group.criteria.length > 0) {
    const namesFault = brief.kind === 'fix' && !isOrder(brief.title) && !brief.instruction
    const titled = namesFault ? `Fix “${brief.title}”` : brief.title
    const part = lead.intent === 'modify' && only ? criterionTitle(only) : nameFor(lead, brief)
    return {
      name: isMain ? titled : part,
      goal,
      criteria: group.criteria,
      scenarios,
    }
  }

  // A supporting unit is done when it fits the unit that it serves or uses.
  const used = group.needs.find(({ files }) => files[0].role !== 'schema')?.files[0]
  const user = groups.find(({ needs }) => needs.includes(group))?.files[0]
  const outcome = lowerFirst(
    withoutStop(
      groups.find(({ criteria, files }) => criteria.length > 0 && files[0].role !== 'schema')?.criteria[0] ??
        brief.title,
    ),
  )
  const place = labelOf(lead)
  // A task gets only the files that its criterion names, so this one must name all of the unit's.
  const others = group.files.slice(1).map(labelOf)
  const along = others.length > 0 ? `, with the changes in ${listOf(others, others.length)}` : ''
  if (used?.intent === 'create') {
    const added = labelOf(used)
    const criterion = used.model
      ? `${added} is registered everywhere that ${shortPath(used.model)} is`
      : `${place} calls ${added}, so that the new behaviour can be reached from it${along}`
    return {
      name: `${used.model ? 'Register' : 'Connect'} ${baseOf(used.path)}`,
      goal: `Make ${added} reachable from ${listOf(group.files.map(({ path }) => code(path)))}.`,
      criteria: [criterion],
      scenarios: [scenario('Wired in', `go in through ${place}`, `${added} is reached`)],
    }
  }
  if (user) {
    return {
      name: lead.intent === 'create' ? nameFor(lead, brief) : `Extend ${place} for ${labelOf(user)}`,
      goal,
      criteria: [`${place} gives ${labelOf(user)} what it needs ${purpose}${along}`],
      scenarios: [
        scenario('On its own', `use ${place} as ${labelOf(user)} will`, 'it gives what that caller needs'),
        ...(lead.intent === 'modify'
          ? [scenario('Other callers', `use ${place} as it is used today`, 'the result is unchanged')]
          : []),
      ],
    }
  }
  const criterion = used ? `${place} uses the change made in ${labelOf(used)}` : `${place} is changed ${purpose}`
  return {
    name: used ? `Use the change in ${place}` : nameFor(lead, brief),
    goal,
    criteria: [criterion + along],
    scenarios: [scenario('From the caller', `go in through ${place}`, outcome)],
  }
}

function nameFor(lead: ChosenFile, { kind }: Brief): string {
  if (lead.intent !== 'modify') return `${lead.intent === 'create' ? 'Add' : 'Delete'} ${nameOf(lead.path)}`
  const where = lead.definition ? ` in ${labelOf(lead)}` : ''
  return `${kind === 'fix' ? 'Fix' : 'Change'} ${placeOf(lead)}${where}`
}

/** "Create `a.ts` and change `run` in `b.ts`". */
function workOf(files: ChosenFile[]): string {
  const verbs = { create: 'create', modify: 'change', delete: 'delete' } as const
  const parts = Object.entries(verbs).flatMap(([intent, verb]) => {
    const places = placesOf(
      files.filter((file) => file.intent === intent),
      (file) => (file.model ? `${labelOf(file)}, modelled on ${shortPath(file.model)},` : labelOf(file)),
    )
    return places.length > 0 ? `${verb} ${listOf(places, 5)}` : []
  })
  return capitalised(parts.join(' and ').replaceAll(',,', ','))
}
