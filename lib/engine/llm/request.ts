import { ARTIFACT_NAMES, ARTIFACT_OF, type ArtifactKind } from '@/lib/engine/plan/phases'
import type { Plan } from '@/lib/engine/plan/plan'

export const PROVIDER_KINDS = ['anthropic', 'openai-compatible'] as const
export type ProviderKind = (typeof PROVIDER_KINDS)[number]

export const PROVIDER_NAMES: Record<ProviderKind, string> = {
  anthropic: 'Anthropic',
  'openai-compatible': 'OpenAI-compatible server',
}

export interface Recipient {
  kind: ProviderKind
  address: string
  model: string
}

export const PURPOSES = ['questions', 'recommendations', 'design', 'critique'] as const
export type Purpose = (typeof PURPOSES)[number]

export const PURPOSE_NAMES: Record<Purpose, string> = {
  questions: 'follow-up questions',
  recommendations: 'recommendations',
  design: 'a design',
  critique: 'a critique',
}

export type RequestStatus = 'preparing' | 'ready' | 'sending' | 'answered' | 'failed'

/** `instructions` and `material` are all that a model is told. The rest describes them. */
export interface Prompt {
  instructions: string
  material: string
  commit: string
  /** The files that `material` quotes. */
  files: string[]
  /** The files that it would have quoted, had they not looked like secrets. */
  leftOut: string[]
}

/** A critique is of the artifact that the plan stands at. */
export function artifactUnderReview({ phase }: Plan): ArtifactKind {
  return phase === 'complete' ? 'delivery' : ARTIFACT_OF[phase]
}

/** Why a model cannot be asked for this yet. Groundplan's own draft always comes first, and is there to fall back on. */
export function whyNotAskable(plan: Plan, purpose: Purpose): string | null {
  if (plan.status !== 'open') return `This plan is ${plan.status}. Reopen it to change it.`
  if (purpose === 'recommendations') {
    return plan.engineering?.advice ? null : 'Switch to engineering mode, and wait for its own recommendations.'
  }
  const kind = { questions: 'scope' as const, design: 'design' as const, critique: artifactUnderReview(plan) }[purpose]
  return plan[kind] ? null : `The plan has no ${ARTIFACT_NAMES[kind]} yet. Wait for its draft.`
}
