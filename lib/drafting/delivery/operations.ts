import { isDatabaseFile } from '@/lib/drafting/design/schema-files'
import { isCode } from '@/lib/drafting/paths'
import { code, lowerFirst, withoutStop } from '@/lib/drafting/request/words'
import { unitLabel, type Design } from '@/lib/engine/artifacts/design'
import type { Research, RiskAreaId } from '@/lib/engine/artifacts/research'
import { assessComplexity } from '@/lib/engine/assessment/complexity'
import { externalServicesIn } from '@/lib/engine/assessment/external-services'
import { assessRisk } from '@/lib/engine/assessment/risk'
import { listOf, shortened } from '@/lib/engine/assessment/wording'

const SIGNALS: Record<RiskAreaId, string> = {
  security: 'the share of refused requests',
  payments: 'failed and duplicated payments',
  'api-design': 'error responses of the changed interface',
  migrations: 'how long the migration runs and holds locks',
  'complex-logic': 'timeouts and inconsistent results',
  infrastructure: 'restarts and failed health checks',
}

/** Drafted for every plan, since a preference or an edit can make it deep later. */
export function operationsFor(research: Research | null, design: Design, criteria: string[]): string {
  const last = design.units.at(-1)
  const holder = design.units.filter((unit) => unit.criteria.some(({ text }) => text === criteria[0]))
  const entry = [...holder, ...design.units]
    .flatMap(({ files }) => files)
    .find(
      ({ intent, path }) => (intent === 'modify' || intent === 'create') && isCode(path) && !isDatabaseFile(path),
    )?.path
  const at = entry ? code(entry) : 'the new code'
  const data = assessComplexity(research, design).dimensions.find(({ dimension }) => dimension === 'data_migration')
  const score = data?.score ?? 0
  const signals = [
    `errors from ${at}`,
    ...assessRisk(research).areas.map((area) => SIGNALS[area]),
    ...externalServicesIn(design.approach).map(({ name }) => `failed or slow calls to ${name}`),
  ]
  const tool = research?.stack.find(({ name }) => /sentry|datadog|prometheus|opentelemetry/i.test(name))?.name
  const check = criteria[0]
    ? ` After the release, confirm that ${lowerFirst(withoutStop(shortened(criteria[0], 300)))}.`
    : ''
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
    Monitoring: `Watch ${listOf(signals, 8)}${tool ? `; ${tool} is already in the stack` : ''}.${check}`,
    'Data migration': migration,
    Rollback: rollback,
    'Performance baseline': `Before starting, time a typical run through ${at}. Repeat it with the same input before the release.`,
  }
  return Object.entries(sections)
    .map(([title, text = '']) => `- **${title}:** ${text}`)
    .join('\n')
}
