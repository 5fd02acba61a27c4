import { DIMENSIONS, type Design, type Dimension, type Score } from '@/lib/engine/artifacts/design'
import type { Research } from '@/lib/engine/artifacts/research'
import { assessRisk, isMissing } from './risk'
import { suggestScores } from './suggest-scores'

export const COMPLEXITY_LEVELS = [
  { level: 'TRIVIAL', from: 0, to: 0 },
  { level: 'LOW', from: 1, to: 3 },
  { level: 'MEDIUM', from: 4, to: 6 },
  { level: 'HIGH', from: 7, to: 10 },
  { level: 'VERY_HIGH', from: 11, to: 15 },
] as const
export type ComplexityLevel = (typeof COMPLEXITY_LEVELS)[number]['level']

/** Each dimension's name, and what its scores 0 to 3 mean. */
export const DIMENSION_SCALES: Record<Dimension, { name: string; meanings: [string, string, string, string] }> = {
  scope_breadth: {
    name: 'Scope breadth',
    meanings: ['one file', '2-3 files in one module', 'more files or modules', 'across systems or repositories'],
  },
  integration_surface: {
    name: 'Integration surface',
    meanings: ['none new', 'one internal API', 'several internal, or one external', 'several external'],
  },
  risk_level: {
    name: 'Risk level',
    meanings: ['low', 'medium', 'high, in one area', 'high in several areas, or critical'],
  },
  novelty: {
    name: 'Novelty',
    meanings: ['pattern reused', 'small variation', 'new pattern, known domain', 'new pattern, unknown domain'],
  },
  data_migration: {
    name: 'Data migration',
    meanings: ['none', 'additive', 'schema change with a migration', 'destructive, or no way back'],
  },
}

export interface ScoredDimension {
  dimension: Dimension
  name: string
  /** The override where there is one, otherwise the suggestion. */
  score: Score
  suggested: Score
  meaning: string
  /** Why the suggestion is what it is. */
  reason: string
  evidence: string[]
  override: { score: Score; reason: string; by: string } | null
}

export interface ComplexityAssessment {
  dimensions: ScoredDimension[]
  total: number
  level: ComplexityLevel
  warnings: string[]
}

const RISK_IS_MISSING =
  'The risk is missing, so it is shown as medium and scores a cautious 2. Draft the Research again to set it.'

export function assessComplexity(research: Research | null, design: Design): ComplexityAssessment {
  const suggestions = suggestScores(research, design)
  const isUnknown = isMissing(research) && assessRisk(research, design).level === 'MEDIUM'
  const dimensions = DIMENSIONS.map((dimension): ScoredDimension => {
    const { score: suggested, reason, evidence } = suggestions[dimension]
    const override = dimension === 'risk_level' ? null : (design.scoreOverrides[dimension] ?? null)
    const score = override?.score ?? suggested
    const { name, meanings } = DIMENSION_SCALES[dimension]
    const meaning = dimension === 'risk_level' && isUnknown ? 'unknown, shown as medium' : meanings[score]
    return { dimension, name, score, suggested, meaning, reason, evidence, override }
  })
  const total = dimensions.reduce((sum, { score }) => sum + score, 0)
  const level = COMPLEXITY_LEVELS.find(({ to }) => total <= to)?.level ?? 'VERY_HIGH'
  return {
    dimensions,
    total,
    level,
    warnings: isUnknown ? [RISK_IS_MISSING] : warningsFor(research, design, dimensions),
  }
}

function warningsFor(research: Research | null, design: Design, dimensions: ScoredDimension[]): string[] {
  if (assessRisk(research, design).level !== 'LOW') return []
  return dimensions
    .filter(({ dimension, score }) => score === 3 && ['data_migration', 'integration_surface'].includes(dimension))
    .map(
      ({ name, meaning }) =>
        `The risk is low, but ${name.toLowerCase()} scores 3 (${meaning}). That score stands; consider raising the risk.`,
    )
}
