import { unitLabel, type Design, type FileNote, type Unit, type UnitFile } from '@/lib/engine/artifacts/design'
import { externalServicesIn } from '@/lib/engine/assessment/external-services'
import { isMigration, isSchema } from '@/lib/engine/assessment/path-roles'
import { code, listOf, sentencesOf, shortened, withoutStop } from '@/lib/text/wording'
import { mentions, namesOf } from '@/lib/engine/coherence/mentions'
import type { Plan } from '@/lib/engine/plan/plan'
import { changedFilesOf } from '@/lib/engine/tasks/unit-rows'
import { diagramOf } from './diagram'

/** What generated text is written from. */
export interface Sources extends Pick<Plan, 'scope' | 'research'> {
  design: Design
}

const MOST_UNITS = 12
const MOST_FILES = 8
const MOST_NOTES = 40
const VERBS = { create: 'creates', modify: 'changes', delete: 'deletes' } as const
const LOSES_DATA = /\b(?:drop|delete|remove|purge|truncate)\b(?: (?!from|in|to)\S+){0,3} (?:columns?|tables?)\b/i

export function changesData({ path }: UnitFile): boolean {
  return isMigration(path) || isSchema(path)
}

/** The draft's notes on the files that are still planned, without what they say of those that are not. */
function standingNotes({ units, fileNotes = [] }: Design): Map<string, FileNote> {
  const planned = namesOf(units)
  const asUnit = { number: 0, files: fileNotes.map(({ path }) => ({ path, intent: 'modify' as const })) }
  const gone = [...namesOf([asUnit])].filter((name) => !planned.has(name))
  const standing = (text = ''): string => (gone.some((name) => mentions(text, name)) ? '' : text)
  return new Map(
    fileNotes.map((note) => [note.path, { ...note, why: standing(note.why), model: standing(note.model) }]),
  )
}

function workOf(unit: Unit, notes: Map<string, FileNote>): string[] {
  const placeOf = ({ path, intent }: UnitFile): string => {
    const { definition, model } = notes.get(path) ?? {}
    if (intent === 'create' && model) return `${code(path)} (modelled on ${code(model)})`
    return intent === 'modify' && definition ? `${code(definition)} in ${code(path)}` : code(path)
  }
  const clauses = Object.entries(VERBS).flatMap(([intent, verb]) => {
    const places = changedFilesOf(unit).flatMap((file) => (file.intent === intent ? placeOf(file) : []))
    return places.length > 0 ? `${verb} ${listOf(places, MOST_FILES)}` : []
  })
  return clauses.map((clause, index) => `${index === 0 ? unitLabel(unit) : 'It'} ${clause}.`)
}

export function approachOf({ scope, design }: Sources): string {
  const notes = standingNotes(design)
  const work = design.units.map((unit) => workOf(unit, notes).join(' ')).filter(Boolean)
  const steps = work.slice(0, MOST_UNITS).map((step) => (work.length > 1 ? `- ${step}` : step))
  const lessons = scope?.learnings.filter(({ relevance }) => relevance === 'HIGH').slice(0, 3) ?? []
  return [
    steps.join('\n') || 'No unit names a file to change yet.',
    ...(work.length > MOST_UNITS ? ['The other units follow as they are listed.'] : []),
    ...lessons.map(({ title, summary }) => `From the learning “${title}”: ${shortened(summary, 500)}`),
  ].join('\n\n')
}

export function technicalDesignOf({ design }: Sources): string {
  if (design.units.every((unit) => changedFilesOf(unit).length === 0)) return ''
  const diagram = diagramOf(design)
  const notes = standingNotes(design)
  const reasons = design.units.flatMap((unit) =>
    changedFilesOf(unit).flatMap(({ path }) => {
      const why = notes.get(path)?.why
      return why ? `- **${unitLabel(unit)}** ${code(path)} ${why}.` : []
    }),
  )
  return [
    `\`\`\`mermaid\n${diagram}\n\`\`\``,
    diagram.includes('-->') ? 'An arrow points from a file or unit to one that it builds on.' : '',
    reasons.slice(0, MOST_NOTES).join('\n'),
  ]
    .filter(Boolean)
    .join('\n\n')
}

/** Only what this change in particular needs. Complexity reads these notes for "destructive" and "migration". */
export function rolloutNotesOf({ scope, research, design }: Sources): string {
  const asked = scope ? [scope.problem, scope.intendedBehavior, ...scope.successCriteria.map(({ text }) => text)] : []
  const migrating = design.units.filter((unit) => changedFilesOf(unit).some(changesData))
  const isAboutData = migrating.length > 0 || research?.riskAreas.some(({ area }) => area === 'migrations')
  const loss = isAboutData && asked.flatMap(sentencesOf).find((sentence) => LOSES_DATA.test(sentence))
  const known = externalServicesIn(research?.stack.map(({ name }) => name).join(' ') ?? '')
  const services = externalServicesIn(design.units.map(({ name }) => name).join('\n'))
  const notes = [
    loss
      ? `“${shortened(withoutStop(loss), 200)}” is destructive. Take a backup, and release the code that stops using the data before it goes.`
      : migrating.length > 0 &&
        `Apply the migration of ${listOf(migrating.map(unitLabel))} before the code that relies on it is released.`,
    ...services.map(
      (service) =>
        !known.includes(service) && `Every environment needs its ${service.name} settings before the release.`,
    ),
  ].filter((note) => note !== false)
  return notes.map((note) => (notes.length > 1 ? `- ${note}` : note)).join('\n')
}
