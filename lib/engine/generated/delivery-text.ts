import { unitLabel } from '@/lib/engine/artifacts/design'
import type { RiskAreaId } from '@/lib/engine/artifacts/research'
import { assessComplexity } from '@/lib/engine/assessment/complexity'
import { externalServicesIn } from '@/lib/engine/assessment/external-services'
import { assessRisk } from '@/lib/engine/assessment/risk'
import { isBlank } from '@/lib/engine/limits'
import { changedFilesOf } from '@/lib/engine/tasks/unit-rows'
import { folderOf } from '@/lib/text/paths'
import { code, countOf, listOf, shortened, withoutStop, withStop } from '@/lib/text/wording'
import { changesData, type Sources } from './design-text'

export function overviewOf({ scope, design: { units } }: Sources): string {
  const problem = shortened(scope?.problem.trim() ?? '', 2_000)
  const behaviour = shortened(scope?.intendedBehavior.trim() ?? '', 5_000)
  const outcome =
    isBlank(behaviour) || withoutStop(behaviour) === withoutStop(problem)
      ? ''
      : `When it is done:${behaviour.startsWith('-') ? '\n\n' : ' '}${behaviour}`

  const paths = [...new Set(units.flatMap(changedFilesOf).map(({ path }) => path))]
  const folders = [...new Set(paths.map(folderOf))].map((folder) => (folder ? code(folder) : 'the repository’s root'))
  const reach = paths.length <= 2 ? listOf(paths.map(code)) : `${countOf(paths.length, 'file')} in ${listOf(folders)}`
  const named = units.map((unit) => unitLabel(unit) + (isBlank(unit.name) ? '' : ` (${unit.name.trim()})`))
  const steps = units.length > 1 ? `, in ${units.length} units: ${listOf(named, 6)}` : ''
  return [problem && withStop(problem), outcome, paths.length > 0 ? `The work touches ${reach}${steps}.` : '']
    .filter(Boolean)
    .join('\n\n')
}

const SIGNALS: Record<RiskAreaId, string> = {
  security: 'the share of refused requests',
  payments: 'failed and duplicated payments',
  'api-design': 'error responses of the changed interface',
  migrations: 'how long the migration runs and holds locks',
  'complex-logic': 'timeouts and inconsistent results',
  infrastructure: 'restarts and failed health checks',
}

/** Drafted for every plan, since a preference or an edit can make it deep later. */
export function operationsOf({ research, design }: Sources): string {
  const last = design.units.at(-1)
  const entry = design.units
    .flatMap(changedFilesOf)
    .find((file) => file.intent !== 'delete' && !changesData(file))?.path
  const at = entry ? code(entry) : 'the new code'
  const data = assessComplexity(research, design).dimensions.find(({ dimension }) => dimension === 'data_migration')
  const score = data?.score ?? 0
  const signals = [
    `errors from ${at}`,
    ...assessRisk(research, design).areas.map((area) => SIGNALS[area]),
    ...externalServicesIn(design.approach).map(({ name }) => `failed or slow calls to ${name}`),
  ]
  const tool = research?.stack.find(({ name }) => /sentry|datadog|prometheus|opentelemetry/i.test(name))?.name
  const migration = [
    'None: no stored data changes.',
    'New data is written beside the old. Decide whether existing data is copied over or left to age out.',
    'Rehearse the schema change on a copy of real data, then apply it before the code that needs it.',
    'Data is lost for good. Take a backup, prove that it restores, and remove the data only after a release that no longer reads it.',
  ][score]
  const rollback = [
    'Revert the change; there is no data to restore.',
    'Revert the change. What was written to the new place meanwhile will no longer be read.',
    'Revert the code first and leave the schema as it is, which works as long as the migration only adds.',
    'Before the destructive step, revert the code. After it, the only way back is the backup.',
  ][score]

  const sections = {
    Flags: `To release gradually, put one switch in ${at}${last ? `, off until ${unitLabel(last)} is done` : ''}.`,
    Monitoring: `Watch ${listOf(signals, 8)}${tool ? `; ${tool} is already in the stack` : ''}.`,
    'Data migration': migration,
    Rollback: rollback,
    'Performance baseline': `Before starting, time a typical run through ${at}. Repeat it with the same input before the release.`,
  }
  return Object.entries(sections)
    .map(([title, text = '']) => `- **${title}:** ${text}`)
    .join('\n')
}
