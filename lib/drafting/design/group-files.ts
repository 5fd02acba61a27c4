import { nearness } from '@/lib/drafting/paths'
import type { Brief } from '@/lib/drafting/request/brief'
import { isTranslation } from '@/lib/engine/assessment/path-roles'
import { sharedCount, stemsOf } from '@/lib/text/words'
import type { Snapshot } from '@/lib/repo/snapshot'
import type { ChosenFile } from './chosen-file'

/** The makings of a unit: one layer of the change. */
export interface Group {
  files: [ChosenFile, ...ChosenFile[]]
  criteria: string[]
  needs: Group[]
}

/** A task with more is split before it is made. */
const MOST_FILES = 5
const MOST_TRANSLATIONS_WITH_CODE = 2
const SCHEMA_WORDS = /\b(?:schema|migrations?|columns?|tables?|backfill\w*|existing (?:rows|records))\b/i
const MODEL = /(?:^|\/)(?:models?|entit(?:y|ies))(?:\/[^/]+|\.\w+)$/i
const INTERFACE = /\.(?:[jt]sx|vue|svelte|astro|html|erb|haml|twig|blade\.php|heex|cshtml|razor|xaml|s?css)$/

export function uses(file: ChosenFile, other: ChosenFile, snapshot: Snapshot): boolean {
  return (file.needs ?? []).includes(other.path) || snapshot.importsOf(file.path).includes(other.path)
}

export const isSchemaGroup = ({ files }: Group): boolean => files[0].role === 'schema'
const isInterface = ({ files }: Group): boolean => files.some(({ path }) => INTERFACE.test(path))

/** Files in layers that each fit a task, with every criterion in one of them, in an order that has no cycle. */
export function groupFiles(files: ChosenFile[], brief: Brief, snapshot: Snapshot): Group[] {
  const groups = layersOf(files)
  link(groups, snapshot)
  const ordered = new Set<Group>()
  const place = (group: Group): void => {
    group.needs.forEach(place)
    ordered.add(group)
  }
  groups.forEach(place)
  const inOrder = [...ordered]
  for (const criterion of brief.criteria) homeOf(criterion, inOrder, brief)?.criteria.push(criterion)
  return inOrder
}

function layersOf(files: ChosenFile[]): Group[] {
  const groupOf = (some: ChosenFile[]): Group[] => {
    const [first, ...others] = some.toSorted((a, b) => files.indexOf(a) - files.indexOf(b))
    return first ? [{ files: [first, ...others], criteria: [], needs: [] }] : []
  }
  const data = files.filter(({ role }) => role === 'schema')
  const reach = ({ path }: ChosenFile): number => nearness(path, data[0]?.path ?? '')
  const models = data.length > 0 ? files.filter(({ path }) => MODEL.test(path)) : []
  // The models that stand nearest to a migration describe its tables. Those further off are a client's.
  const stored = models
    .filter((file) => !data.includes(file) && reach(file) === Math.max(...models.map(reach)))
    .slice(0, 2)
  const translations = files.filter(({ path }) => isTranslation(path))
  // The same texts in many languages are one piece of work.
  const languages = translations.length > MOST_TRANSLATIONS_WITH_CODE ? translations : []
  const rest = files.filter((file) => ![...data, ...stored, ...languages].includes(file))

  const layers = rest.map((file) => [file])
  const closeness = (some: ChosenFile[], others: ChosenFile[]): number => {
    const hasCriteria = (layer: ChosenFile[]): boolean => layer.some(({ criteria }) => criteria?.length)
    if (some.length + others.length > MOST_FILES || (hasCriteria(some) && hasCriteria(others))) return -Infinity
    const shared = Math.min(...some.flatMap((file) => others.map((other) => nearness(file.path, other.path))))
    // What is no code has no test of its own, so it joins code before unrelated code does.
    const isAlone = [some, others].filter((layer) => layer.every(({ role }) => role === 'companion')).length === 1
    const isAlike = some.some(({ path }) => INTERFACE.test(path)) === others.some(({ path }) => INTERFACE.test(path))
    return shared + (isAlone ? 0.5 : Number(isAlike) / 4) + (some.length + others.length) / 100
  }
  for (;;) {
    const [best] = layers
      .flatMap((some, at) => layers.slice(at + 1).map((others) => ({ some, others, score: closeness(some, others) })))
      .filter(({ score }) => score >= 0)
      .sort((a, b) => b.score - a.score)
    if (!best) break
    best.some.push(...best.others)
    layers.splice(layers.indexOf(best.others), 1)
  }
  const schema = groupOf(data)
  schema[0]?.files.push(...stored)
  return [...schema, ...[...layers, languages].flatMap(groupOf)]
}

/** Where it is clearly about a file, else where its words are, else in the last layer of code, which completes the change. */
function homeOf(criterion: string, groups: Group[], brief: Brief): Group | undefined {
  const schema = groups.find(isSchemaGroup)
  const isFlow = brief.survey?.flows.some((flow) => flow.criterion === criterion)
  if (schema && !isFlow && brief.criteria.length > 1 && SCHEMA_WORDS.test(criterion)) return schema
  const home = groups.find(({ files }) => files.some((file) => file.criteria?.includes(criterion)))
  const doers = groups.filter(({ files }) => files.some(({ role }) => role === 'core') && files[0].role !== 'schema')
  const asked = stemsOf(brief.criteria.length > 1 ? criterion : '')
  const fit = ({ files }: Group): number =>
    sharedCount(stemsOf(files.map(({ path, definition }) => `${path} ${definition ?? ''}`).join(' ')), asked)
  return home ?? doers.toSorted((a, b) => fit(a) - fit(b)).at(-1) ?? groups.at(-1)
}

/** Data comes first, then what is imported, then what people see. Layers may import each other, so the weaker way yields. */
function link(groups: Group[], snapshot: Snapshot): void {
  const isCodeless = ({ files }: Group): boolean => files.every(({ role }) => role === 'companion')
  const weightOf = (from: Group, to: Group): number => {
    if (isSchemaGroup(from) || isCodeless(to)) return 0
    if (isSchemaGroup(to) || isCodeless(from)) return 0.1
    const imports = from.files.flatMap((file) => to.files.filter((other) => uses(file, other, snapshot))).length
    return imports + Number(isInterface(from) && !isInterface(to)) / 2
  }
  const reaches = (from: Group, to: Group): boolean => from === to || from.needs.some((next) => reaches(next, to))
  const edges = groups
    .flatMap((from) => groups.map((to) => ({ from, to, weight: weightOf(from, to) })))
    .filter(({ weight }) => weight > 0)
    .toSorted((a, b) => b.weight - a.weight)
  for (const { from, to } of edges) {
    if (!reaches(to, from) && !reaches(from, to)) from.needs.push(to)
  }
}
