import { nearness } from '@/lib/drafting/paths'
import { isOrder } from '@/lib/drafting/request/ask'
import type { Brief } from '@/lib/drafting/request/brief'
import { LIMITS } from '@/lib/engine/limits'
import type { Precedent } from '@/lib/repo/precedents/forecast'
import { isAddition, isFix } from '@/lib/repo/precedents/request-view'
import { folderOf } from '@/lib/text/paths'
import { code, listOf, lowerFirst, shortened, withoutStop, withStop } from '@/lib/text/wording'
import { shortId } from './from-precedent'
import { isSchemaGroup, type Group } from './group-files'
import { scenariosFor } from './scenarios'

export interface UnitWording {
  name: string
  goal: string
  criteria: string[]
  scenarios: string[]
}

/** The folders that tell a layer from the others. */
function areasOf(group: Group, groups: Group[]): string[] {
  const pathsOf = ({ files }: Group): string[] => files.map(({ path }) => path)
  const others = groups.filter((other) => other !== group && !isSchemaGroup(other)).flatMap(pathsOf)
  const own = group.files.filter(({ role }) => role !== 'companion').map(({ path }) => path)
  const paths = own.length > 0 ? own : pathsOf(group)
  const areas = paths.map((path) => {
    const shared = Math.min(...paths.map((other) => nearness(path, other)))
    const depth = Math.max(shared, ...others.map((other) => nearness(path, other) + 1))
    return folderOf(path).split('/').slice(0, depth).join('/')
  })
  return [...new Set(areas)].map((area) => (area ? code(area) : 'the top folder'))
}

/** The commit to read before starting on a layer. */
function exampleFor({ files }: Group, precedents: Precedent[], { kind }: Brief): string {
  const isLike = ({ modified, additions }: Precedent): boolean =>
    files.filter(({ path }) => modified.includes(path) || additions.some(({ folder }) => path.startsWith(`${folder}/`)))
      .length *
      2 >
    files.length
  // A repair or a tidying of the same files shows nothing of how to add to them.
  const alike = precedents.filter(isLike)
  const example =
    alike.find(({ subject, additions }) => isAddition(subject) || additions.length > 0) ??
    alike.find(({ subject }) => kind === 'change' && !isFix(subject))
  return example ? `Commit ${shortId(example.commit)}, “${example.subject}”, made a change here to compare with.` : ''
}

/** Every sentence is the author's. A layer that has no criterion of theirs gets the request itself, for its folders. */
export function wordUnit(group: Group, groups: Group[], precedents: Precedent[], brief: Brief): UnitWording {
  const ask = brief.kind === 'fix' && !isOrder(brief.title) ? `Fix “${brief.title}”` : brief.title
  const part = `${ask}, in ${listOf(areasOf(group, groups), 3)}`
  const [only, second] = group.criteria
  const isSchema = isSchemaGroup(group) && groups.length > 1
  const layered = only && !second && brief.criteria.length > 1 ? only : part
  const name = isSchema ? 'Change the schema' : groups.length === 1 ? ask : layered
  const fallback = isSchema ? `Migrate an existing database for “${brief.title}”, keeping its data` : part
  const kept = isSchema
    ? (brief.survey?.flows.flatMap(({ data }) => (data ? lowerFirst(withoutStop(data)) : [])) ?? [])
    : []
  const goal = [
    withStop(isSchema ? `The database holds what “${brief.title}” needs` : ask),
    kept.length > 0 ? `It must hold: ${shortened(kept.join('; '), 600)}.` : '',
    // An earlier commit to the same files shows how to add a thing, but not what causes a fault.
    brief.kind === 'fix' ? '' : exampleFor(group, precedents, brief),
  ]
  return {
    name: shortened(name.replaceAll('`', ''), LIMITS.titleCharacters),
    goal: goal.filter(Boolean).join(' '),
    criteria: (only ? group.criteria : [fallback]).map((text) => shortened(text, LIMITS.lineCharacters)),
    scenarios: [...new Set(group.criteria.flatMap((criterion) => scenariosFor(criterion, brief)))],
  }
}
