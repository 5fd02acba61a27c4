import { unitLabel } from '@/lib/engine/artifacts/design'
import type { RiskAreaId } from '@/lib/engine/artifacts/research'
import { assessComplexity } from '@/lib/engine/assessment/complexity'
import { externalServicesIn } from '@/lib/engine/assessment/external-services'
import { assessRisk } from '@/lib/engine/assessment/risk'
import { isBlank } from '@/lib/engine/limits'
import { changedFilesOf } from '@/lib/engine/tasks/unit-rows'
import { folderOf } from '@/lib/text/paths'
import { code, countOf, listOf, shortened, withoutStop, withStop } from '@/lib/text/wording'
import type { Sources } from './design-text'

export function overviewOf({ scope, design: { units } }: Sources): string {
  const problem = shortened(scope?.problem.trim() ?? '', 2_000)
  const behavior = shortened(scope?.intendedBehavior.trim() ?? '', 5_000)
  const outcome =
    isBlank(behavior) || withoutStop(behavior) === withoutStop(problem)
      ? ''
      : `When it is done:${behavior.startsWith('-') ? '\n\n' : ' '}${behavior}`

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

/** Only what the plan gives ground for: flags and a performance baseline are the team's to write. */
export function operationsOf({ research, design }: Sources): string {
  const data = assessComplexity(research, design).dimensions.find(({ dimension }) => dimension === 'data_migration')
  const score = data?.score ?? 0
  const signals = [
    ...assessRisk(research, design).areas.map((area) => SIGNALS[area]),
    ...externalServicesIn(design.approach).map(({ name }) => `failed or slow calls to ${name}`),
  ]
  const tool = research?.stack.find(({ name }) => /sentry|datadog|prometheus|opentelemetry/i.test(name))?.name
  const migration = [
    '',
    'New data is written beside the old. Decide whether existing data is copied over or left to age out.',
    'Rehearse the schema change on a copy of real data, then apply it before the code that needs it.',
    'Data is lost for good. Take a backup, prove that it restores, and remove the data only after a release that no longer reads it.',
  ][score]
  const rollback = [
    '',
    'Revert the change. What was written to the new place meanwhile will no longer be read.',
    'Revert the code first and leave the schema as it is, which works as long as the migration only adds.',
    'Before the destructive step, revert the code. After it, the only way back is the backup.',
  ][score]

  const sections = {
    Monitoring: signals.length > 0 && `Watch ${listOf(signals, 8)}${tool ? `; ${tool} is already in the stack` : ''}.`,
    'Data migration': migration,
    Rollback: rollback,
  }
  return Object.entries(sections)
    .flatMap(([title, text]) => (text ? `- **${title}:** ${text}` : []))
    .join('\n')
}
