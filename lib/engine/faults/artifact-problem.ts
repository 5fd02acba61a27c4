import { z } from 'zod'
import { ARTIFACT_NAMES, ARTIFACT_OF, type ArtifactKind } from '@/lib/engine/plan/phases'
import { listOf } from '@/lib/text/wording'
import type { Problem } from './recover'

const text = z.string()
const list = z.array(z.unknown())
const criteria = z.array(z.object({ id: text, text }))

/** Only the form. What the fields say is for people to mend, and is among the plan's lacks. */
const FORMS: Record<ArtifactKind, z.ZodType> = {
  scope: z.object({
    problem: text,
    intendedBehavior: text,
    successCriteria: criteria,
    domain: z.enum(['software', 'non-software']),
    learnings: list,
    learningGaps: list,
    requirements: list,
  }),
  research: z.object({
    summary: text,
    keyTerms: z.array(text),
    stack: list,
    patterns: z.array(z.object({ citation: z.object({ path: text }) })),
    riskAreas: list,
  }),
  design: z.object({
    approach: text,
    technicalDesign: text,
    alternatives: list,
    units: z.array(z.object({ id: text, number: z.int(), dependsOn: list, files: list, criteria })),
  }),
  delivery: z.object({ overview: text, risks: list }),
}

export interface ArtifactProblem extends Problem {
  /** Whether drafting it again may be tried without a person. */
  mayRedo: boolean
}

/** Why the next phase cannot build on this artifact, or null if it can. */
export function artifactProblem(kind: ArtifactKind, artifact: unknown): ArtifactProblem | null {
  const name = ARTIFACT_NAMES[kind]
  const step = `check the ${name}`
  if (typeof artifact !== 'object' || artifact === null || Object.keys(artifact).length === 0) {
    return { step, kind: 'missing', trigger: `The ${name} is missing or empty.`, mayRedo: true }
  }
  const { error } = FORMS[kind].safeParse(artifact)
  if (!error) return null
  const actual = Object.values(ARTIFACT_OF).find((other) => FORMS[other].safeParse(artifact).success)
  if (actual) {
    const trigger = `What stands in place of the ${name} is a ${ARTIFACT_NAMES[actual]}.`
    return { step, kind: 'malformed', trigger, mayRedo: false }
  }
  const fields = new Set(error.issues.map(({ path }) => `“${String(path[0])}”`))
  return { step, kind: 'malformed', trigger: `The ${name} lacks a usable ${listOf([...fields])}.`, mayRedo: true }
}
