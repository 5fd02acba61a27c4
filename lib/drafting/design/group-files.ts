import { nearness } from '@/lib/drafting/paths'
import type { Brief } from '@/lib/drafting/request/brief'
import { sharedCount, stemsOf } from '@/lib/drafting/request/words'
import { folderOf } from '@/lib/engine/assessment/path-roles'
import { attachKindOf } from '@/lib/grounding/attach-points'
import type { Snapshot } from '@/lib/repo/snapshot'
import type { ChosenFile } from './chosen-file'

/** The makings of a unit. */
export interface Group {
  files: [ChosenFile, ...ChosenFile[]]
  criteria: string[]
  needs: Group[]
}

/** A unit with more is split before tasks are made. */
const MOST_FILES = 5
/** A criterion leaves the module that matters most only for one that fits it clearly better. */
const LEAD_BONUS = 0.1
const SCHEMA_WORDS = /\b(?:schema|migrations?|columns?|tables?|backfill\w*|existing (?:rows|records))\b/i

export function uses(file: ChosenFile, other: ChosenFile, snapshot: Snapshot): boolean {
  return (file.needs ?? []).includes(other.path) || snapshot.importsOf(file.path).includes(other.path)
}

/** Files by module, each criterion with the module that answers it best, in an order that has no cycle. */
export function groupFiles(files: ChosenFile[], brief: Brief, snapshot: Snapshot): Group[] {
  const { criteria, kind } = brief
  const groups = byModule(files)
  for (const criterion of criteria) bestFor(criterion, groups, brief, snapshot)?.criteria.push(criterion)
  // A fault has one cause, so its candidate files stay together.
  const kept = withoutIdle(groups, kind === 'fix' ? 1 : criteria.length > 1 ? 6 : 2, snapshot)
  link(kept, snapshot)
  const ordered = new Set<Group>()
  const place = (group: Group): void => {
    group.needs.forEach(place)
    ordered.add(group)
  }
  kept.forEach(place)
  return [...ordered]
}

function byModule(files: ChosenFile[]): Group[] {
  const keyOf = ({ role, intent, path }: ChosenFile): string =>
    role === 'schema' || role === 'wiring' ? role : `${intent === 'create' ? 'new' : 'old'} ${folderOf(path)}`
  const groups: Group[] = []
  for (const file of files.toSorted((a, b) => Number(a.role === 'companion') - Number(b.role === 'companion'))) {
    const open = groups.filter((group) => group.files.length < MOST_FILES)
    const isManifest = attachKindOf(file.path) === 'manifest'
    const added = isManifest ? open.find((each) => each.files[0].intent === 'create') : undefined
    const group =
      file.role === 'companion'
        ? (added ?? nearestTo(file, open))
        : open.find((each) => keyOf(each.files[0]) === keyOf(file))
    if (group) group.files.push(file)
    else groups.push({ files: [file], criteria: [], needs: [] })
  }
  return groups
}

function nearestTo(file: ChosenFile, groups: Group[]): Group | undefined {
  return groups
    .filter(({ files }) => files[0].role !== 'schema')
    .toSorted((a, b) => nearness(b.files[0].path, file.path) - nearness(a.files[0].path, file.path))[0]
}

function bestFor(criterion: string, groups: Group[], brief: Brief, snapshot: Snapshot): Group | undefined {
  const doers = groups.filter(({ files }) => files[0].role !== 'wiring' && files[0].role !== 'schema')
  const schema = groups.find(({ files }) => files[0].role === 'schema')
  const isFlow = brief.survey?.flows.some((flow) => flow.criterion === criterion)
  if (schema && !isFlow && SCHEMA_WORDS.test(criterion)) return schema
  const home = doers.find(({ files }) => files.some((file) => file.criteria?.includes(criterion)))
  if (home) return home
  // A new file cannot be searched, so it would lose every criterion to the file that calls it.
  const isNew = doers[0]?.files[0].intent === 'create'
  if (isFlow || isNew || doers.length <= 1 || brief.criteria.length === 1 || brief.kind === 'fix')
    return doers[0] ?? groups[0]
  const ranked = snapshot.locate(`${criterion}\n${brief.title}`, 50).files
  const asked = stemsOf(criterion)
  const fit = ({ files }: Group): number =>
    Math.max(
      ...files.map(({ path, definition }) => {
        const named = sharedCount(stemsOf(`${path} ${definition ?? ''}`), asked)
        return (ranked.find((file) => file.path === path)?.score ?? 0) + named / 100
      }),
    )
  const lead = (group: Group): number => (group === doers[0] ? LEAD_BONUS : 0)
  return doers.toSorted((a, b) => fit(b) + lead(b) - fit(a) - lead(a))[0]
}

/** A module with no criterion joins the nearest, unless an import ties it to another and it is known to need work of its own. */
function withoutIdle(groups: Group[], most: number, snapshot: Snapshot): Group[] {
  const kept = groups.filter(({ criteria, files }) => criteria.length > 0 || files[0].role === 'schema')
  const room = most + kept.filter(({ criteria }) => criteria.length === 0).length
  for (const group of groups.filter((each) => !kept.includes(each))) {
    const isLinked = kept.some((other) => importCount(group, other, snapshot) + importCount(other, group, snapshot) > 0)
    const host = nearestTo(
      group.files[0],
      kept.filter(({ files }) => files.length + group.files.length <= MOST_FILES),
    )
    const isWork = group.files.some(({ isFound }) => !isFound)
    if (host && !(isLinked && isWork && kept.length < room)) host.files.push(...group.files)
    else kept.push(group)
  }
  return groups.filter((group) => kept.includes(group))
}

function importCount(from: Group, to: Group, snapshot: Snapshot): number {
  return from.files.flatMap((file) => to.files.filter((other) => uses(file, other, snapshot))).length
}

/** Modules may import each other, so the weaker direction gives way. */
function link(groups: Group[], snapshot: Snapshot): void {
  const isSchema = ({ files }: Group): boolean => files[0].role === 'schema'
  const reaches = (from: Group, to: Group): boolean => from === to || from.needs.some((next) => reaches(next, to))
  const edges = groups
    .filter((group) => !isSchema(group))
    .flatMap((from) => groups.map((to) => ({ from, to, weight: isSchema(to) ? 0.5 : importCount(from, to, snapshot) })))
    .filter(({ weight }) => weight > 0)
    .toSorted((a, b) => b.weight - a.weight)
  for (const { from, to } of edges) {
    if (!reaches(to, from) && !reaches(from, to)) from.needs.push(to)
  }
}
