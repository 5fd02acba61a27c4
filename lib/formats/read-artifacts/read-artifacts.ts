import { stackItemSchema, type StackItem } from '@/lib/engine/artifacts/research'
import type { Unit } from '@/lib/engine/artifacts/design'
import type { Scope } from '@/lib/engine/artifacts/scope'
import { resolveReferences, unescaped } from '@/lib/formats/markdown/escape'
import type { PlanDocument } from '@/lib/formats/plan-document'
import { readAlternatives, readGaps, readLearnings } from '@/lib/formats/plan-sections'
import { readUnits } from '@/lib/formats/read-units'
import { folded, openArtifact } from './artifact-file'

// Each reads what people write in an artifact. What Groundplan works out, such as scores and citations, stays behind.

const STACK_ITEM = /^(.*) \((\w+)(?:, from `([^`]*)`)?\)$/s

export interface InputDocument extends Pick<Scope, 'intendedBehavior' | 'additionalContext'> {
  request: string
  goals: string[]
}

export function readInput(text: string): InputDocument {
  const file = openArtifact(text)
  return {
    request: file.requiredProse('Task Description'),
    intendedBehavior: file.requiredProse('Intended Behavior'),
    goals: file.list('Goals & Objectives'),
    additionalContext: file.prose('Additional Context'),
  }
}

export interface ScopeDocument extends Pick<
  Scope,
  'problem' | 'intendedBehavior' | 'additionalContext' | 'domain' | 'learnings' | 'learningGaps'
> {
  successCriteria: string[]
}

export function readScope(text: string): ScopeDocument {
  const file = openArtifact(text)
  return {
    domain: folded(file.field('domain')) === 'nonsoftware' ? 'non-software' : 'software',
    problem: file.requiredProse('Problem'),
    intendedBehavior: file.requiredProse('Intended Behavior'),
    successCriteria: file.list('Success Criteria'),
    additionalContext: file.prose('Additional Context'),
    learnings: readLearnings(file.lines('Related Learnings')),
    learningGaps: readGaps(file.lines('Learning Gaps')),
  }
}

export interface ResearchDocument {
  /** `label` is a name and its version, which the file does not tell apart. */
  stack: (Pick<StackItem, 'kind' | 'source'> & { label: string })[]
  externalFindings: string
  constraints: string[]
  summary: string
  keyTerms: string[]
}

export function readResearch(text: string): ResearchDocument {
  const file = openArtifact(text)
  return {
    stack: file.bullets('Tech Stack').map((item) => {
      const [, label = item, written, source] = STACK_ITEM.exec(item) ?? []
      const kind = stackItemSchema.shape.kind.safeParse(written).data
      if (!kind) return { label: unescaped(item), kind: 'library', source: null }
      return { label: unescaped(label), kind, source: source === undefined ? null : resolveReferences(source) }
    }),
    externalFindings: file.prose('External Research'),
    constraints: file.list('Technical Constraints'),
    summary: file.prose('Findings Summary'),
    keyTerms: file.list('Key Terms'),
  }
}

export interface DesignDocument extends Pick<PlanDocument, 'technicalDesign' | 'alternatives' | 'rolloutNotes'> {
  approach: string
  units: Unit[]
}

export function readDesign(text: string): { design: DesignDocument; problems: string[] } {
  const file = openArtifact(text)
  const problems: string[] = []
  const design = {
    approach: file.requiredProse('Approach'),
    technicalDesign: file.requiredProse('High-Level Technical Design'),
    units: readUnits(file.lines('Implementation Units'), { problems, warnings: [] }),
    alternatives: readAlternatives(file.lines('Alternative Approaches Considered')),
    rolloutNotes: file.prose('Operational / Rollout Notes'),
  }
  return { design, problems }
}
