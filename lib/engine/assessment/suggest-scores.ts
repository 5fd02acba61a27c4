import { unitLabel, wordingOf, type Design, type Dimension, type Score, type Unit } from '@/lib/engine/artifacts/design'
import { RISK_AREA_NAMES, type Research } from '@/lib/engine/artifacts/research'
import { isBlank } from '@/lib/engine/limits'
import { folderOf } from '@/lib/text/paths'
import { countOf, listOf, shortened } from '@/lib/text/wording'
import { externalServicesIn, type ExternalService } from './external-services'
import { isApi, isMigration, isSchema, systemOf } from './path-roles'
import { assessRisk, isConfirmed, isMissing, riskAreasOf } from './risk'

export interface Suggestion {
  score: Score
  reason: string
  evidence: string[]
}

const DESTRUCTIVE =
  /\b(?:drop(?:s|ped|ping)?|delet(?:e|es|ed|ing)|remov(?:e|es|ed|ing)|truncat(?:e|es|ed|ing)|purg(?:e|es|ed|ing)) (?:(?!from|in|to|of)[\w`.]+ ){0,3}(?:columns?|tables?|stored data|existing (?:rows|data|records))\b|\b(?:destructive|irreversible|no way back|no rollback|(?:cannot|can't) be (?:undone|reversed|rolled back))\b/i
const SCHEMA_CHANGE =
  /\b(?:schema (?:change|migration)|(?:run|runs|needs|apply|with) (?:a|the) migration|alter table)\b/i
const ADDITIVE = /\b(?:additive|backfill\w*|(?:new|adds? an?|nullable) (?:\w+ )?(?:columns?|tables?|index|keys?))\b/i
const NEGATION = /\b(?:no|not|non|never|nothing|without|nor)\b[^,;:]*$|n['’]t\b[^,;:]*$/i

export function suggestScores(research: Research | null, design: Design): Record<Dimension, Suggestion> {
  const paths = [...new Set(design.units.flatMap(changedPathsOf))]
  const described = design.units.flatMap(wordingOf)
  const services = externalServicesIn([design.approach, ...described].join('\n'))
  const inStack = externalServicesIn(research?.stack.map(({ name }) => name).join('\n') ?? '')
  const newServices = services.filter((service) => !inStack.includes(service))
  return {
    scope_breadth: scopeBreadth(paths),
    integration_surface: integrationSurface(design.units, paths, services),
    risk_level: riskLevel(research, design),
    novelty: novelty(research, design, newServices),
    data_migration: dataMigration(design, paths, newServices),
  }
}

function changedPathsOf(unit: Unit): string[] {
  return unit.files.filter(({ intent, path }) => intent !== 'test' && !isBlank(path)).map(({ path }) => path.trim())
}

function scopeBreadth(paths: string[]): Suggestion {
  const systems = [...new Set(paths.flatMap((path) => systemOf(path) ?? []))]
  if (systems.length > 1) return { score: 3, reason: `The files lie in ${listOf(systems)}.`, evidence: paths }
  if (paths.length === 0) return { score: 0, reason: 'The units name no file to change yet.', evidence: [] }
  if (paths.length === 1) return { score: 0, reason: 'One file changes.', evidence: paths }
  const modules = new Set(paths.map(folderOf)).size
  const reason = `${countOf(paths.length, 'file')} in ${countOf(modules, 'module')} change.`
  return { score: paths.length <= 3 && modules === 1 ? 1 : 2, reason, evidence: paths }
}

function integrationSurface(units: Unit[], paths: string[], services: ExternalService[]): Suggestion {
  const names = services.map(({ name }) => name)
  if (names.length > 0) {
    return { score: names.length > 1 ? 3 : 2, reason: `The design works with ${listOf(names)}.`, evidence: names }
  }
  const neededIds = new Set(units.flatMap((unit) => unit.dependsOn))
  const newInterfaces = units.filter(
    (unit) =>
      neededIds.has(unit.id) &&
      !changedPathsOf(unit).some(isApi) &&
      unit.files.some(({ intent, path }) => intent === 'create' && !isMigration(path)),
  )
  const evidence = [
    ...paths.filter(isApi),
    ...newInterfaces.map((unit) => `${unitLabel(unit)} adds code that other units build on`),
  ]
  if (evidence.length === 0) {
    return { score: 0, reason: 'No route, new shared module or outside service is involved.', evidence }
  }
  const reason = `The units add or change ${countOf(evidence.length, 'internal interface')}.`
  return { score: evidence.length > 1 ? 2 : 1, reason, evidence }
}

function riskLevel(research: Research | null, design: Design): Suggestion {
  const { level, areas, reason } = assessRisk(research, design)
  if (isMissing(research) && level === 'MEDIUM') return { score: 2, reason, evidence: [] }
  const scores = { LOW: 0, MEDIUM: 1, HIGH: areas.length > 1 ? 3 : 2, CRITICAL: 3 } as const
  const evidence = riskAreasOf(research, design)
    .filter(isConfirmed)
    .map((area) => `${RISK_AREA_NAMES[area.area]}: ${area.judgement?.reason ?? area.evidence}`)
  return { score: scores[level], reason, evidence }
}

function novelty(research: Research | null, design: Design, newServices: ExternalService[]): Suggestion {
  if (!research || research.skipped)
    return { score: 2, reason: 'There is no Research to show a precedent.', evidence: [] }
  const evidence = [...new Set(research.patterns.map(({ citation }) => citation.path))]
  const unfamiliar = listOf(newServices.map(({ name }) => name))
  if (research.patternConfidence !== 'LOW' && evidence.length > 0) {
    const found = `Code like this exists in ${countOf(evidence.length, 'file')}`
    if (unfamiliar) return { score: 1, reason: `${found}, but the stack has no ${unfamiliar} yet.`, evidence }
    return research.patternConfidence === 'HIGH'
      ? { score: 0, reason: `${found}.`, evidence }
      : { score: 1, reason: `${found}, too few to call it an established pattern.`, evidence }
  }
  if (unfamiliar) return { score: 3, reason: `No precedent was found, and the stack has no ${unfamiliar}.`, evidence }
  return design.units.some((unit) => unit.files.some(({ intent }) => intent === 'modify' || intent === 'delete'))
    ? { score: 2, reason: 'No precedent was found, but the change attaches to existing code.', evidence }
    : { score: 3, reason: 'No precedent was found, and the change builds on no existing file.', evidence }
}

function dataMigration(design: Design, paths: string[], newServices: ExternalService[]): Suggestion {
  const notes = design.rolloutNotes.split(/(?<=[.!?])\s+|\n/)
  const saying = (pattern: RegExp): string[] =>
    notes
      .filter((note) => {
        const at = note.search(pattern)
        return at >= 0 && !NEGATION.test(note.slice(Math.max(0, at - 40), at))
      })
      .map((note) => shortened(note.replace(/^[\s*-]+/, ''), 200))

  const destructive = saying(DESTRUCTIVE)
  if (destructive.length > 0) {
    return { score: 3, reason: 'The rollout notes describe a step that cannot be undone.', evidence: destructive }
  }
  const schema = [...paths.filter((path) => isMigration(path) || isSchema(path)), ...saying(SCHEMA_CHANGE)]
  if (schema.length > 0) return { score: 2, reason: 'The database schema changes.', evidence: schema }
  const additive = [
    ...newServices.filter(({ stores }) => stores).map(({ name }) => `${name} is a new store`),
    ...saying(ADDITIVE),
  ]
  if (additive.length > 0) return { score: 1, reason: 'New data is stored beside the old.', evidence: additive }
  return { score: 0, reason: 'Neither the files nor the rollout notes touch stored data.', evidence: [] }
}
