import { dependentsOf } from '@/lib/drafting/paths'
import type { Brief } from '@/lib/drafting/request/brief'
import { code, sentencesOf, withoutStop } from '@/lib/drafting/request/words'
import { unitLabel, type Unit } from '@/lib/engine/artifacts/design'
import type { Research } from '@/lib/engine/artifacts/research'
import { externalServicesIn } from '@/lib/engine/assessment/external-services'
import { assessRisk } from '@/lib/engine/assessment/risk'
import { listOf, shortened } from '@/lib/engine/assessment/wording'
import type { Snapshot } from '@/lib/repo/snapshot'
import type { ChosenFile } from './chosen-file'

export const MANY_DEPENDENTS = 10
const LOSES_DATA = /\b(?:drop|delete|remove|purge|truncate)\b(?: (?!from|in|to)\S+){0,3} (?:columns?|tables?)\b/i

/** Complexity reads these notes, so they say "destructive" or "migration" only where that is so. */
export function rolloutNotesOf(
  brief: Brief,
  units: Unit[],
  files: ChosenFile[],
  research: Research | null,
  snapshot: Snapshot,
): string {
  const { areas } = assessRisk(research)
  const schema = files.filter(({ role }) => role === 'schema').map(({ path }) => path)
  const schemaUnit = units.find((unit) => unit.files.some(({ path }) => schema.includes(path)))
  const known = externalServicesIn(research?.stack.map(({ name }) => name).join(' ') ?? '')
  const services = externalServicesIn(brief.title).filter((service) => !known.includes(service) && brief.kind !== 'fix')
  const loss = areas.includes('migrations')
    ? brief.prose
        .split('\n')
        .flatMap(sentencesOf)
        .find((sentence) => LOSES_DATA.test(sentence))
    : undefined
  const notes: string[] = []

  if (loss) {
    notes.push(
      `“${shortened(withoutStop(loss), 200)}” is destructive. Take a backup, and release the code that stops using the data before it goes.`,
    )
  } else if (schemaUnit) {
    notes.push(`Apply the migration of ${unitLabel(schemaUnit)} before the code that relies on it is released.`)
  }
  for (const { name } of services) notes.push(`Every environment needs its ${name} settings before the release.`)
  if (areas.includes('api-design'))
    notes.push('Clients will come to rely on the interface, so settle its shape before it is released.')
  const shared = files.find(
    ({ path, role }) => role === 'core' && dependentsOf(path, snapshot).length >= MANY_DEPENDENTS,
  )
  if (shared) {
    notes.push(
      `${dependentsOf(shared.path, snapshot).length} files import ${code(shared.path)}, so run the whole test suite before merging.`,
    )
  }
  if (!loss && !schemaUnit && !areas.includes('migrations') && !services.some(({ stores }) => stores)) {
    const what =
      units.length > 1
        ? `${listOf(units.map(unitLabel))} can ship together, and reverting them`
        : 'It ships as one change, and reverting that'
    notes.push(`${what} restores today’s behaviour.`)
  }
  const changelog = snapshot.files.find(({ path }) =>
    /^(?:CHANGELOG|CHANGES|HISTORY|NEWS)(?:\.\w+)?$/i.test(path),
  )?.path
  const isKeptUp = files.some(({ path }) =>
    snapshot.changedWith(path).some((each) => each.path === changelog && each.share >= 0.2 && each.commits >= 3),
  )
  if (changelog && isKeptUp) notes.push(`Changes to these files often come with an entry in ${code(changelog)}.`)
  return notes.map((note) => (notes.length > 1 ? `- ${note}` : note)).join('\n')
}
