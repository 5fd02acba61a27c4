import { MANY_IMPORTERS } from '@/lib/drafting/draft-delivery'
import { dependentsOf, isCode } from '@/lib/drafting/paths'
import type { Brief } from '@/lib/drafting/request/brief'
import { parameterOf } from '@/lib/drafting/request/instruction'
import { symbolsIn } from '@/lib/drafting/request/read-request'
import { code } from '@/lib/drafting/request/words'
import type { Alternative } from '@/lib/engine/artifacts/design'
import { RISK_AREA_NAMES, type Research } from '@/lib/engine/artifacts/research'
import { externalServicesIn } from '@/lib/engine/assessment/external-services'
import { isConfirmed } from '@/lib/engine/assessment/risk'
import { countOf, listOf, shortened } from '@/lib/engine/assessment/wording'
import { LIMITS } from '@/lib/engine/limits'
import type { Snapshot } from '@/lib/repo/snapshot'
import type { Choice } from './choose-files'
import { placeOf, shortPath, type ChosenFile } from './chosen-file'

/** The least chance at which another file is worth a thought. */
const PLAUSIBLE = 0.05

const NEW_SETTING =
  /\b(?:configurable|customi[sz](?:able|ed?)|opt-in)\b|^(?:add|provide)\b.* (?:option|setting|config|env(?:ironment)? variable)\b/i

const FAILURE = /\b(?:crash|fail|error|exception|panic|hang|throw|handle)/i

type Option = Omit<Alternative, 'id'>

interface Situation extends Choice {
  brief: Brief
  research: Research | null
  lead: ChosenFile
  snapshot: Snapshot
}

/** Other ways to make this change, the most particular first. At least `wanted`, where there is a file to start from. */
export function alternativesFor(situation: Omit<Situation, 'lead'>, wanted: number): Option[] {
  const [lead] = situation.files
  if (!lead) return []
  const particular = [otherStore, expandThenContract, inPlace, otherInterface, otherLayer, library].flatMap(
    (find) => find({ ...situation, lead }) ?? [],
  )
  return [...particular, ...general({ ...situation, lead })]
    .slice(0, Math.max(wanted, Math.min(2, particular.length)))
    .map(({ name, tradeOff }) => ({ name: shortened(name.replaceAll('`', ''), LIMITS.titleCharacters), tradeOff }))
}

function otherStore({ brief, research }: Situation): Option | null {
  const known = externalServicesIn(research?.stack.map(({ name }) => name).join(' ') ?? '')
  const wanted = externalServicesIn(brief.prose).find((service) => service.stores && !known.includes(service))
  const present = research?.stack.find(({ kind }) => kind === 'data')?.name.replace(/ (?:driver|client)$/, '')
  if (!wanted || !present) return null
  return {
    name: `Use ${present} instead of ${wanted.name}`,
    tradeOff: `${present} is already in the stack, so there is nothing new to run. It would carry load that ${wanted.name} would have taken off it.`,
  }
}

function expandThenContract({ files }: Situation): Option | null {
  if (!files.some(({ role }) => role === 'schema')) return null
  return {
    name: 'Release the schema change on its own first',
    tradeOff:
      'Old and new code then both run against the new schema, so the code can be rolled back alone. It takes two releases instead of one.',
  }
}

function inPlace({ lead, files }: Situation): Option | null {
  if (lead.intent !== 'create') return null
  if (lead.model) {
    return {
      name: `Extend ${shortPath(lead.model)} to cover this too`,
      tradeOff: `Less code if the two turn out to be nearly the same, but ${code(lead.model)} then serves two purposes and a change for one can break the other.`,
    }
  }
  const host = files.find(({ needs }) => needs?.includes(lead.path))
  if (!host) return null
  return {
    name: `Write it inside ${shortPath(host.path)}`,
    tradeOff: `No new file and nothing to connect, but ${code(host.path)} takes on another job and the new code cannot be tested apart from it.`,
  }
}

/** The choices that come with a new parameter, a new setting or a deprecation. */
function otherInterface({ brief: { instruction, title, kind }, lead }: Situation): Option | null {
  if (lead.intent !== 'modify' || kind === 'fix') return null
  const parameter = instruction && parameterOf(instruction)
  if (parameter) {
    return {
      name: `Add a separate variant of ${parameter.taker}`,
      tradeOff: `${parameter.taker} and its callers stay as they are, but there are then two ways to do nearly the same thing.`,
    }
  }
  if (instruction?.verb === 'deprecate') {
    return {
      name: 'Remove it outright',
      tradeOff: 'There is no warning to write and no second release, but whoever still uses it breaks without notice.',
    }
  }
  if (!NEW_SETTING.test(title)) return null
  return {
    name: 'Change the default, with no setting',
    tradeOff:
      'There is one behaviour to test and document, but it changes for everyone, and nobody can choose another.',
  }
}

function otherLayer({ brief, lead, passedOver, files, snapshot }: Situation): Option | null {
  // A request that names the function has settled where the change goes.
  if (lead.intent !== 'modify' || symbolsIn(brief.title).includes(lead.definition ?? '')) return null
  const callers = dependentsOf(lead.path, snapshot)
  const near = passedOver.slice(0, 4).filter(({ path, score }) => isCode(path) && score >= PLAUSIBLE)
  const caller = near.find(({ path }) => callers.includes(path))?.path
  if (caller && callers.length > 1) {
    return {
      name: `Handle it in the caller, ${shortPath(caller)}`,
      tradeOff: `${code(lead.path)} stays as it is, which is safer for the ${countOf(callers.length - 1, 'other file that imports', 'other files that import')} it, but only ${code(caller)} gets the new behaviour.`,
    }
  }
  const below = near.find(
    ({ path }) =>
      snapshot.importsOf(lead.path).includes(path) &&
      dependentsOf(path, snapshot).length > 1 &&
      dependentsOf(path, snapshot).length < MANY_IMPORTERS,
  )?.path
  if (below) {
    return {
      name: `Change it lower down, in ${shortPath(below)}`,
      tradeOff: `All ${dependentsOf(below, snapshot).length} files that import ${code(below)} would get the change, not only ${code(lead.path)}. That is right if they need it too, and more to retest if they do not.`,
    }
  }
  const rival = near[0]?.path
  if (!rival) return null
  return {
    name: `Make the change in ${shortPath(rival)}`,
    tradeOff: `${code(rival)} also matches the request, though less well than ${listOf(files.slice(0, 2).map(({ path }) => code(path)))}. Prefer it if a first failing test shows that the behaviour is decided there.`,
  }
}

function library({ lead, research }: Situation): Option | null {
  if (lead.intent !== 'create' || lead.model || !isCode(lead.path)) return null
  const area = research?.riskAreas.find(
    (each) => isConfirmed(each) && ['security', 'complex-logic'].includes(each.area),
  )
  const gain = area ? `Less ${RISK_AREA_NAMES[area.area].toLowerCase()} code to get right` : 'Less code to write'
  return {
    name: area ? `Use a maintained library for ${area.topic}` : 'Build on an existing library',
    tradeOff: `${gain} in ${code(lead.path)}, at the cost of one more dependency to vet and keep up to date.`,
  }
}

function general({ lead, brief }: Situation): Option[] {
  const place = placeOf(lead)
  if (lead.intent === 'delete') {
    return [
      {
        name: `Deprecate ${place} first`,
        tradeOff:
          'Anything outside the repository that uses it gets a release of warning, and the code stays that much longer.',
      },
      {
        name: `Keep ${place} as a thin wrapper`,
        tradeOff: 'Nothing that uses it has to change, but the old name lives on.',
      },
    ]
  }
  const setting = {
    name: 'Put the new behaviour behind a setting',
    tradeOff: `Anyone who relies on what ${place} does today can keep it, and it can be turned off without a release. Both paths then need tests and upkeep.`,
  }
  const guard = {
    name: `Detect the case in ${place} and report it`,
    tradeOff:
      'A clear error is a smaller and safer change than making the case work, but people who hit it still need a way round.',
  }
  const apart = {
    name: `Move the affected logic out of ${place} first`,
    tradeOff: `It could then be tested alone, but the change to ${code(lead.path)} is larger and slower to review.`,
  }
  const inStages = {
    name: `Release ${place} unconnected first`,
    tradeOff:
      'It can be reviewed and tested with no effect on anyone, but nobody gains from it until a second release.',
  }
  if (lead.intent === 'create')
    return [
      inStages,
      {
        ...setting,
        tradeOff: 'It can be tried by a few people and turned off without a release, but both states need tests.',
      },
    ]
  const optIn = {
    name: 'Make the fix opt-in for one release',
    tradeOff: `Anyone who relies on what ${place} does today gets time to adapt, but everyone else keeps the fault until then.`,
  }
  const ownFile = {
    name: 'Put it in a file of its own',
    tradeOff: `${code(lead.path)} hardly grows and the new code can be tested alone, but it lies apart from the code that it resembles.`,
  }
  if (brief.kind === 'fix') return [FAILURE.test(brief.title) ? guard : optIn, apart]
  // An addition takes nothing away, so there is no old behaviour to keep behind a setting.
  return brief.kind === 'addition' || NEW_SETTING.test(brief.title) ? [ownFile, apart] : [setting, apart]
}
