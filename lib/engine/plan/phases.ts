export const PHASES = ['discover', 'define', 'develop', 'deliver', 'complete'] as const
export type Phase = (typeof PHASES)[number]

export const PHASE_NAMES: Record<Phase, string> = {
  discover: 'Discover',
  define: 'Define',
  develop: 'Develop',
  deliver: 'Deliver',
  complete: 'Complete',
}
export type ArtifactKind = 'scope' | 'research' | 'design' | 'delivery'

export const ARTIFACT_OF = { discover: 'scope', define: 'research', develop: 'design', deliver: 'delivery' } as const

export const ARTIFACT_NAMES: Record<ArtifactKind, string> = {
  scope: 'Scope',
  research: 'Research',
  design: 'Design',
  delivery: 'Plan',
}
