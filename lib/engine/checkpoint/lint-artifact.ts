import { unitLabel, type Unit } from '@/lib/engine/artifacts/design'
import type { Research } from '@/lib/engine/artifacts/research'
import type { Evidence } from '@/lib/engine/gates/evidence'
import type { GateId } from '@/lib/engine/gates/gate'
import { isBlank } from '@/lib/engine/limits'
import type { ArtifactKind } from '@/lib/engine/plan/phases'
import type { Plan } from '@/lib/engine/plan/plan'
import { listOf } from '@/lib/text/wording'
import { FINDING_NAMES, type LintFinding } from './finding'
import { unmitigatedRisks, unplannedMigration, unresearchedRisks } from './lint-risks'
import { assumptions, uncoveredFindings, unitWording, vagueCriteria } from './lint-wording'

/** What a gate's run learnt about paths. Null where none has run. */
export type Checked = Pick<Evidence, 'claims' | 'warnings'> | null

const GATES_WITH_PATHS: Record<ArtifactKind, GateId[]> = {
  scope: [],
  research: ['define'],
  design: ['develop', 'deliver'],
  delivery: ['develop', 'deliver'],
}

/** The latest run that looked at this artifact's paths. */
export function runToLint(plan: Plan, kind: ArtifactKind): string | null {
  const runs = GATES_WITH_PATHS[kind].flatMap((gate) => plan.gates[gate].last ?? [])
  return runs.toSorted((a, b) => a.finishedAt.localeCompare(b.finishedAt)).at(-1)?.runId ?? null
}

function missingPatterns({ patterns }: Research, checked: Checked): LintFinding[] {
  return (checked?.warnings ?? [])
    .filter(
      ({ kind, subject }) => kind === 'missing-pattern' && patterns.some(({ citation }) => citation.path === subject),
    )
    .map(({ subject, message }) => ({
      kind: 'path',
      quote: subject,
      advice: message,
      place: { artifact: 'research', within: { section: 'Patterns' } },
    }))
}

function unverifiedPaths(artifact: ArtifactKind, units: Unit[], checked: Checked): LintFinding[] {
  const claims = new Map(
    checked?.claims?.map((claim) => [`${claim.unitId} ${claim.intent} ${claim.path.trim()}`, claim]),
  )
  return units.flatMap((unit) => {
    const files = unit.files
      .map(({ path, intent }, index) => ({
        path,
        intent,
        claim: claims.get(`${unit.id} ${intent} ${path.trim()}`),
        place: { artifact, within: { unit: unitLabel(unit) }, control: `Path of file ${index + 1}` },
      }))
      .filter(({ path }) => !isBlank(path))
    const refuted = files.flatMap(({ path, claim, place }): LintFinding[] =>
      claim?.status === 'refuted' ? [{ kind: 'path', quote: path, advice: claim.reason, place }] : [],
    )
    const unchecked = files.filter(({ claim, intent }) => !claim && intent !== 'test')
    if (!unchecked[0]) return refuted
    const advice = `No check has looked for ${unchecked.length === 1 ? 'it' : 'them'} in the repository yet. The Design check does.`
    return [
      ...refuted,
      { kind: 'path', quote: listOf(unchecked.map(({ path }) => path)), advice, place: unchecked[0].place } as const,
    ]
  })
}

function findingsIn(plan: Plan, kind: ArtifactKind, checked: Checked): LintFinding[] {
  const { scope, research, design, delivery } = plan
  const units = design?.units ?? []
  const inUnits = (): LintFinding[] => [
    ...unverifiedPaths(kind, units, checked),
    ...uncoveredFindings(plan),
    ...unitWording(kind, units),
  ]
  if (kind === 'scope' && scope) {
    return [
      ...vagueCriteria(scope.successCriteria, { artifact: kind, within: { section: 'Success criteria' } }),
      ...assumptions(kind, {
        Problem: scope.problem,
        'Intended behavior': scope.intendedBehavior,
        'Additional context': scope.additionalContext,
      }),
    ]
  }
  if (kind === 'research' && research) {
    return [
      ...missingPatterns(research, checked),
      ...unresearchedRisks(research),
      ...assumptions(kind, { Findings: research.summary, Constraints: research.constraints.join('\n') }),
    ]
  }
  if (kind === 'design' && design) {
    return [
      ...inUnits(),
      ...unplannedMigration(research, design),
      ...assumptions(kind, {
        Approach: design.approach,
        'High-level design': design.technicalDesign,
        'Rollout notes': design.rolloutNotes,
      }),
    ]
  }
  if (kind !== 'delivery' || !design || !delivery) return []
  return [
    ...inUnits(),
    ...unmitigatedRisks(research, design, delivery),
    ...assumptions(kind, { Overview: delivery.overview }),
  ]
}

/** A closer reading of one artifact than its gate gives it, gravest first. It only advises. */
export function lintArtifact(plan: Plan, kind: ArtifactKind, checked: Checked): LintFinding[] {
  const order = Object.keys(FINDING_NAMES)
  return findingsIn(plan, kind, checked).toSorted((a, b) => order.indexOf(a.kind) - order.indexOf(b.kind))
}
