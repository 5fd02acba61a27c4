import { z } from 'zod'
import { idSchema, LIMITS, typedText } from '@/lib/engine/limits'
import type { Basis } from './basis'
import { criteriaSchema, type Criterion } from './scope'

export const FILE_INTENTS = ['create', 'modify', 'delete', 'test'] as const
export type FileIntent = (typeof FILE_INTENTS)[number]

export const unitFileSchema = z.object({
  path: typedText('A path', LIMITS.lineCharacters),
  intent: z.enum(FILE_INTENTS),
})
export type UnitFile = z.infer<typeof unitFileSchema>

/** As published files head them. */
export const STAGE_NAMES = { 1: 'Foundation', 2: 'Integration', 3: 'Rollout' } as const
export type Stage = keyof typeof STAGE_NAMES

/** On screen a stage is a unit's kind of work. */
export const STAGE_LABELS: Record<Stage, string> = { 1: 'Groundwork', 2: 'Connecting', 3: 'Release' }

export const unitFields = {
  name: typedText('A unit’s name', LIMITS.titleCharacters),
  goal: typedText('A unit’s goal'),
  stage: z.literal([1, 2, 3]),
  /** Ids of units, not their labels. */
  dependsOn: z.array(idSchema).max(LIMITS.units),
  files: z.array(unitFileSchema).max(1_000),
  criteria: criteriaSchema,
  /** Each reads `name: input -> outcome`. */
  scenarios: z.array(typedText('A test scenario', LIMITS.lineCharacters)).max(LIMITS.tasks),
}

export interface Unit extends z.infer<z.ZodObject<typeof unitFields>> {
  id: string
  /** Shown as U1, U2, … and never changed or used again. */
  number: number
}

/** Whatever shows or stores every field of a unit is one of these, so that the compiler asks for a new field there. */
export type ByUnitField<Value, Except extends keyof Unit = never> = Record<
  Exclude<keyof typeof unitFields, Except>,
  Value
>

export function newUnit({ id, number, ...fields }: Pick<Unit, 'id' | 'number'> & Partial<Unit>): Unit {
  return { id, number, name: '', goal: '', stage: 1, dependsOn: [], files: [], criteria: [], scenarios: [], ...fields }
}

/** What a unit says that it will do. */
export function wordingOf({ name, goal, criteria }: Pick<Unit, 'name' | 'goal' | 'criteria'>): string[] {
  return [name, goal, ...criteria.map(({ text }) => text)]
}

export function unitLabel(unit: Pick<Unit, 'number'>): string {
  return `U${unit.number}`
}

export const alternativeSchema = z.object({
  id: idSchema,
  name: typedText('An alternative’s name', LIMITS.titleCharacters),
  tradeOff: typedText('A trade-off'),
})
export type Alternative = z.infer<typeof alternativeSchema>

export const designFields = {
  approach: typedText('The approach'),
  /** Markdown, with Mermaid. */
  technicalDesign: typedText('The high-level design'),
  alternatives: z.array(alternativeSchema).max(20),
  rolloutNotes: typedText('The rollout notes'),
}

export const DIMENSIONS = ['scope_breadth', 'integration_surface', 'risk_level', 'novelty', 'data_migration'] as const
export type Dimension = (typeof DIMENSIONS)[number]
export type Score = 0 | 1 | 2 | 3

/** A hash of each field or row as the engine last wrote it. While that still fits, nobody has edited it. */
export type Generated = Partial<Record<string, string>>

/** What the draft learnt of a file. */
export interface FileNote {
  path: string
  /** Completes "this file is here because it…". */
  why: string
  /** The function or class to start from. */
  definition?: string
  /** For a new file: an existing one to model it on. */
  model?: string
  /** Other files of the draft that it builds on. */
  uses: string[]
}

/** A unit's criterion delivers one of the Scope's, for as long as that one reads as `text`. */
export interface Tie {
  successId: string
  text: string
  criterionId: string
}

export interface Design extends z.infer<z.ZodObject<typeof designFields>> {
  units: Unit[]
  /** One above the highest number that a unit ever had. */
  nextUnitNumber: number
  /** Stray files that members kept, and omissions that they left out, each by its `dismissalKey`; also removed files. */
  dismissedFindings?: string[]
  scoreOverrides: Partial<Record<Exclude<Dimension, 'risk_level'>, { score: Score; reason: string; by: string }>>
  /** Real test paths of the repository near the units' files, from which further ones take their form. */
  testExamples: string[]
  /** Files that were agreed on before a design's files counted towards its risk. */
  pathsOutsideRisk?: string[]
  generated?: Generated
  basis?: Basis
  fileNotes?: FileNote[]
  ties?: Tie[]
  /** The criteria that a split made, each with the one that it came from. */
  splits?: { part: Criterion; of: Criterion }[]
}
