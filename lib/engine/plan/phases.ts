export const PHASES = ['discover', 'define', 'develop', 'deliver', 'complete'] as const
export type Phase = (typeof PHASES)[number]

export type ArtifactKind = 'scope' | 'research' | 'design' | 'delivery'

export const ARTIFACT_OF = { discover: 'scope', define: 'research', develop: 'design', deliver: 'delivery' } as const

export const ARTIFACT_NAMES: Record<ArtifactKind, string> = {
  scope: 'Scope',
  research: 'Research',
  design: 'Design',
  delivery: 'Plan',
}

/** People know a phase as a step, named for what it makes. */
export const PHASE_NAMES: Record<Phase, string> = {
  discover: ARTIFACT_NAMES.scope,
  define: ARTIFACT_NAMES.research,
  develop: ARTIFACT_NAMES.design,
  deliver: ARTIFACT_NAMES.delivery,
  complete: 'Tasks',
}

/** The method's own names, which published files keep. */
export const METHOD_PHASE_NAMES: Record<Phase, string> = {
  discover: 'Discover',
  define: 'Define',
  develop: 'Develop',
  deliver: 'Deliver',
  complete: 'Complete',
}

export function phaseAfter(phase: Phase): Phase {
  return PHASES[PHASES.indexOf(phase) + 1] ?? 'complete'
}
