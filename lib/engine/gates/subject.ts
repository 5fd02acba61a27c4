import { sha256 } from '@noble/hashes/sha2.js'
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js'
import type { Unit } from '@/lib/engine/artifacts/design'
import { approvedDecisions } from '@/lib/engine/engineering/engineering'
import { wantedChange } from '@/lib/engine/interview/wanted-change'
import { isBlank } from '@/lib/engine/limits'
import type { Plan } from '@/lib/engine/plan/plan'
import type { GateId } from './gate'

/** What a gate checks. Each gate's subject holds the one before it, so an edit makes the later gates due too. */
export interface Subject {
  problem: string
  /** After a survey, the problem tells of today's trouble, and this of what is to be built. */
  wanted?: string
  /** From Define on. */
  keyTerms: string[]
  patternPaths: string[]
  /** From Develop on; null before. */
  design: { approach: string; technicalDesign: string; units: Unit[] } | null
}

export function subjectOf(plan: Plan, gate: GateId): Subject {
  const research = gate === 'discover' ? null : plan.research
  const design = gate === 'develop' || gate === 'deliver' ? plan.design : null
  const wanted = wantedChange(plan)
  return {
    problem: plan.scope?.problem ?? '',
    ...(wanted && { wanted }),
    keyTerms: research?.keyTerms.filter((term) => !isBlank(term)) ?? [],
    patternPaths: research?.patterns.map(({ citation }) => citation.path) ?? [],
    design: design && {
      approach: design.approach,
      technicalDesign: design.technicalDesign,
      units: design.units.map((unit) => ({
        ...unit,
        files: unit.files.filter(({ path }) => !isBlank(path)),
        criteria: unit.criteria.filter(({ text }) => !isBlank(text)),
      })),
    },
  }
}

/** Names, stages, scenarios, dependencies and the order of things are left out: changing them reopens nothing. */
export function subjectHash(plan: Plan, gate: GateId): string {
  const { problem, wanted, keyTerms, patternPaths, design } = subjectOf(plan, gate)
  const claims = design?.units.flatMap((unit) => [
    ...unit.files.map((file) => `${unit.number} ${file.intent} ${file.path.trim()}`),
    ...unit.criteria.map((criterion) => `${unit.number} criterion ${criterion.text.trim()}`),
  ])
  const checked = [
    problem.trim(),
    keyTerms.toSorted(),
    patternPaths.toSorted(),
    design?.approach.trim(),
    design?.technicalDesign.trim(),
    claims?.toSorted(),
    // The Design shows them. They are spread, so that a plan with none keeps the hash that it has stored.
    ...(design ? approvedDecisions(plan).map(({ choice }) => choice.trim()) : []),
    ...(wanted ? [wanted] : []),
  ]
  return bytesToHex(sha256(utf8ToBytes(JSON.stringify(checked))))
}
