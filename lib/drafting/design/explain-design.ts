import { dependentsOf, languageOf, sourcePaths } from '@/lib/drafting/paths'
import type { Brief } from '@/lib/drafting/request/brief'
import { code } from '@/lib/drafting/request/words'
import { unitLabel, type Unit } from '@/lib/engine/artifacts/design'
import type { Research } from '@/lib/engine/artifacts/research'
import type { Learning } from '@/lib/engine/artifacts/scope'
import { externalServicesIn } from '@/lib/engine/assessment/external-services'
import { countOf, listOf, shortened } from '@/lib/engine/assessment/wording'
import type { Snapshot } from '@/lib/repo/snapshot'
import type { Choice } from './choose-files'
import { placesOf, withoutNamed, type ChosenFile } from './chosen-file'
import { diagramOf } from './diagram'
import { languageNamed } from './new-module'
import { purposeOf } from './word-unit'

function fullPlaceOf({ definition, path }: ChosenFile): string {
  return definition ? `${code(definition)} in ${code(path)}` : code(path)
}

export function approachOf(
  brief: Brief,
  { files, isGuess }: Choice,
  research: Research | null,
  learnings: Learning[],
  snapshot: Snapshot,
): string {
  const [lead, ...others] = files
  if (!lead)
    return `No file could be found ${purposeOf(brief)}. Name a file, a function or the exact message in the Scope and draft again.`
  const paths = (role: ChosenFile['role']): string[] =>
    others.filter((file) => file.role === role).map(({ path }) => code(path))
  const verb = { create: 'Create', modify: 'Change', delete: 'Delete' }[lead.intent]
  const sentences = [`${verb} ${fullPlaceOf(withoutNamed(lead, purposeOf(brief)))} ${purposeOf(brief)}.`]

  if (lead.model) sentences.push(`Model it on ${code(lead.model)}.`)
  if (paths('schema').length > 0) sentences.push(`The schema changes first, in ${listOf(paths('schema'))}.`)
  const hosts = others.filter(({ needs }) => needs?.includes(lead.path))
  if (hosts.length > 0)
    sentences.push(`${lead.model ? 'Register it in' : 'Call it from'} ${listOf(hosts.map(fullPlaceOf))}.`)
  const added = others.filter(({ intent, role }) => intent === 'create' && role === 'core')
  if (added.length > 0) sentences.push(`Put the new code that it needs in ${listOf(added.map(fullPlaceOf))}.`)
  const also = others.filter((file) => file.role !== 'schema' && !hosts.includes(file) && !added.includes(file))
  const listed = (among: ChosenFile[]): string => listOf(placesOf(among, ({ path }) => code(path)))
  const sure = also.filter(({ isCandidate }) => !isCandidate)
  const unsure = also.filter(({ isCandidate }) => isCandidate)
  if (sure.length > 0) sentences.push(`Expect to touch ${listed(sure)} as well.`)
  if (unsure.length > 0) sentences.push(`Check whether ${listed(unsure)} must change too.`)
  if (brief.kind === 'fix') sentences.push('Start from a test that reproduces the fault.')

  const services = externalServicesIn(brief.prose).filter(({ name }) => !sentences.join(' ').includes(name))
  if (services.length > 0 && brief.kind !== 'fix')
    sentences.push(`The work involves ${listOf(services.map(({ name }) => name))}.`)
  if (sourcePaths(snapshot).length === 0 && lead.intent === 'create' && !languageNamed(brief.prose, research)) {
    sentences.push(`Nothing names a language yet, so ${languageOf(lead.path) ?? 'the file type'} is an assumption.`)
  } else if (isGuess) {
    sentences.push('No file stands out for this request, so check this starting point first.')
  }
  const lessons = learnings.filter(({ relevance }) => relevance === 'HIGH').slice(0, 3)
  return [
    sentences.join(' '),
    ...lessons.map(({ title, summary }) => `From the learning “${title}”: ${shortened(summary, 500)}`),
  ].join('\n\n')
}

export function technicalDesignOf(brief: Brief, units: Unit[], { files }: Choice, snapshot: Snapshot): string {
  if (files.length === 0) return ''
  const diagram = diagramOf(units, files, snapshot)
  const key = [
    diagram.includes('-->') ? 'An arrow points from a file to one that it uses.' : '',
    diagram.includes('-.->') ? 'Dotted arrows come from files that the plan leaves as they are.' : '',
  ]
  const lines = units.flatMap((unit) =>
    files
      .filter((file) => unit.files.some(({ path }) => path === file.path))
      .map((file) => {
        const start = file.definition ? ` Start at ${code(file.definition)}.` : ''
        const dependents = file.role === 'core' ? dependentsOf(file.path, snapshot).length : 0
        const reach = dependents > 0 ? ` ${countOf(dependents, 'file imports', 'files import')} it.` : ''
        return `- **${unitLabel(unit)}** ${code(file.path)} ${file.why}.${start}${reach}`
      }),
  )
  const past = snapshot
    .searchHistory(brief.query, 10)
    .filter((commit) => commit.relevant && commit.files.some((path) => files.some((file) => file.path === path)))
    .slice(0, 2)
    .map(
      ({ id, subject, files: touched }) =>
        `- ${id.slice(0, 8)} “${shortened(subject, 120).replace(/[<[*_]/g, '\\$&')}”, ${countOf(touched.length, 'file')}`,
    )
  return [
    `\`\`\`mermaid\n${diagram}\n\`\`\``,
    key.join(' ').trim(),
    lines.join('\n'),
    past.length > 0 ? `Past changes like this one, worth reading first:\n\n${past.join('\n')}` : '',
  ]
    .filter(Boolean)
    .join('\n\n')
}
