import { PLAN_TIERS } from '@/lib/engine/artifacts/delivery'
import { RISK_LEVELS } from '@/lib/engine/artifacts/research'
import { COMPLEXITY_LEVELS } from '@/lib/engine/assessment/complexity'
import { listOf } from '@/lib/text/wording'
import { INTERACTION_MODES } from '@/lib/engine/plan/plan'
import type { PlanDocument } from './plan-document'
import type { Remarks } from './read-units'

type PlanFields = Pick<
  PlanDocument,
  | 'key'
  | 'title'
  | 'status'
  | 'tier'
  | 'tierRecommended'
  | 'complexity'
  | 'risk'
  | 'mode'
  | 'created'
  | 'updated'
  | 'version'
  | 'testExamples'
  | 'sharedTests'
>

const REQUIRED = ['plan-id', 'tier', 'complexity', 'risk']
const COMPLEXITIES = COMPLEXITY_LEVELS.map(({ level }) => level)

const folded = (text: string): string => text.toLowerCase().replace(/[-_\s]/g, '')

/** A plan's frontmatter, checked: what slicing needs is a problem when missing, and the rest a warning at most. */
export function readPlanFields(fields: Map<string, unknown>, { problems, warnings }: Remarks): PlanFields {
  const raw = (name: string): string => {
    const value = fields.get(folded(name))
    return typeof value === 'string' ? value : ''
  }
  const text = (name: string): string =>
    raw(name)
      .trim()
      .replace(/^(?:null|~)$/i, '')
  const oneOf = <Value extends string>(name: string, values: readonly Value[], outcome = ''): Value | null => {
    const found = values.find((value) => folded(value) === folded(text(name)))
    if (!found && text(name) !== '') {
      warnings.push(`The ${name} “${text(name)}” is none of ${listOf(values, values.length)}${outcome}.`)
    }
    return found ?? null
  }

  const missing = REQUIRED.filter((name) => text(name) === '')
  if (missing.length > 0) problems.push(`The frontmatter lacks ${listOf(missing)}.`)
  if (!['', 'plan'].includes(folded(text('type')))) problems.push(`Its type is “${text('type')}”, not “plan”.`)
  if (text('interactionMode') === '') warnings.push('The frontmatter has no interactionMode, so smart is used.')

  // Some plans add their title to the id. The id names a folder, so it cannot be just any text.
  const key = /^\d{4}-\d\d-\d\d-\d{3,}(?!\w)/.exec(text('plan-id'))?.[0] ?? text('plan-id')
  if (!/^(?:\w[\w.-]{0,99})?$/.test(key)) problems.push(`The plan-id “${key}” is not of the form 2027-01-04-001.`)

  const status = oneOf('status', ['pending', 'complete', 'failed', 'ready'])
  const examples = fields.get('testexamples')
  return {
    key,
    title: raw('title'),
    status: status === 'pending' || status === 'failed' ? status : 'complete',
    tier: oneOf('tier', PLAN_TIERS),
    tierRecommended: oneOf('tier_recommended', PLAN_TIERS),
    complexity: oneOf('complexity', COMPLEXITIES),
    risk: oneOf('risk', RISK_LEVELS),
    mode: oneOf('interactionMode', INTERACTION_MODES, ', so smart is used') ?? 'smart',
    created: text('created'),
    updated: text('updated'),
    version: text('version'),
    testExamples: Array.isArray(examples) ? examples.filter((example) => typeof example === 'string') : [],
    ...(folded(text('shared-tests')) === 'true' && { sharedTests: true }),
  }
}
