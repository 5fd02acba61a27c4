import { z } from 'zod'
import type { WebMatch } from '@/lib/engine/gates/evidence'
import type { Confidence } from '@/lib/engine/gates/gate'
import { LIMITS, typedText } from '@/lib/engine/limits'
import type { Citation } from './citation'

export const RISK_LEVELS = ['LOW', 'MEDIUM', 'HIGH', 'CRITICAL'] as const
export type RiskLevel = (typeof RISK_LEVELS)[number]

export const RISK_AREAS = [
  'security',
  'payments',
  'api-design',
  'migrations',
  'complex-logic',
  'infrastructure',
] as const
export type RiskAreaId = (typeof RISK_AREAS)[number]

export const RISK_AREA_NAMES: Record<RiskAreaId, string> = {
  security: 'Security',
  payments: 'Payments',
  'api-design': 'API design',
  migrations: 'Migrations',
  'complex-logic': 'Complex logic',
  infrastructure: 'Infrastructure',
}

export interface RiskArea {
  area: RiskAreaId
  /** False when words only nominated it. */
  confirmedByEvidence: boolean
  /** One line. */
  evidence: string
  /** What to look up about it, such as "rate limiting". */
  topic: string
  /** A member's word, which outranks the evidence. A dismissal covers the Design's `paths` of that moment, and no others. */
  judgement: { confirmed: boolean; reason: string; by: string; paths?: string[] } | null
}

export const stackItemSchema = z.object({
  name: typedText('A name', LIMITS.titleCharacters),
  version: typedText('A version', LIMITS.titleCharacters).nullable(),
  kind: z.enum(['language', 'framework', 'data', 'service', 'testing', 'tooling', 'library']),
  /** The manifest or lock file that says so. Null when a person added it. */
  source: typedText('A path', LIMITS.lineCharacters).nullable(),
})
export type StackItem = z.infer<typeof stackItemSchema>

export interface Pattern {
  id: string
  /** What this code does that is like the request. */
  summary: string
  citation: Citation
}

/** A query that was put to the search provider. */
export interface Search {
  id: string
  area: RiskAreaId
  query: string
  /** Null while it runs, and when it failed. */
  results: WebMatch[] | null
  failure: string | null
}

export const researchFields = {
  summary: typedText('The findings summary'),
  /** What the gate after Define looks for, beside the patterns. */
  keyTerms: z.array(typedText('A key term', LIMITS.titleCharacters)).max(50),
  stack: z.array(stackItemSchema).max(200),
  constraints: z.array(typedText('A constraint', LIMITS.lineCharacters)).max(200),
  externalFindings: typedText('The external findings'),
}

export interface Research extends z.infer<z.ZodObject<typeof researchFields>> {
  patterns: Pattern[]
  patternConfidence: Confidence
  /** From the request alone. `riskAreasOf` adds those of the Design's files. */
  riskAreas: RiskArea[]
  raisedRisk: { level: RiskLevel; reason: string; by: string } | null
  /** The plan was imported, and nobody has looked at the repository for it. */
  skipped?: true
  /** The latest for each risk area. */
  searches?: Search[]
}
