import { TIER_NAMES, type Delivery } from '@/lib/engine/artifacts/delivery'
import {
  DIMENSIONS,
  STAGE_LABELS,
  unitLabel,
  type ByUnitField,
  type Design,
  type Unit,
} from '@/lib/engine/artifacts/design'
import { RISK_AREA_NAMES, type Research } from '@/lib/engine/artifacts/research'
import type { Scope } from '@/lib/engine/artifacts/scope'
import { DIMENSION_SCALES } from '@/lib/engine/assessment/complexity'
import { isConfirmed } from '@/lib/engine/assessment/risk'
import { isBlank } from '@/lib/engine/limits'
import { ARTIFACT_NAMES, type ArtifactKind } from '@/lib/engine/plan/phases'
import type { Content } from './content'

/** The text of each section, by its heading. */
type Sections = Record<string, string>

/** An artifact or a unit, as a person reads it. */
export interface Chapter {
  id: string
  title: string
  sections: Sections
}

/** Rows that are still empty say nothing, so adding one changes nothing. */
function lines(rows: string[]): string {
  return rows
    .filter((row) => !isBlank(row))
    .map((row) => row.trim())
    .join('\n')
}

function joined(separator: string, ...pieces: (string | null | undefined)[]): string {
  return pieces.filter((piece) => piece && !isBlank(piece)).join(separator)
}

function labelsOf(ids: string[], units: Unit[]): string {
  return units
    .filter(({ id }) => ids.includes(id))
    .map(unitLabel)
    .join(', ')
}

function scopeSections(scope: Scope): Sections {
  return {
    Problem: scope.problem,
    'Intended behavior': scope.intendedBehavior,
    'Success criteria': lines(scope.successCriteria.map(({ text }) => text)),
    'Additional context': scope.additionalContext,
    Requirements: lines(scope.requirements.map(({ title, excerpt }) => joined(': ', title, excerpt))),
    'Conflicting requirements': lines(
      (scope.conflicts ?? []).map(({ paths, reason, settled }) =>
        joined(': ', paths.join(' and '), reason, settled?.decision),
      ),
    ),
    Learnings: lines(scope.learnings.map(({ title }) => title)),
    'Learning gaps': lines(scope.learningGaps.map(({ domain }) => domain)),
    'Kind of request': scope.domain,
  }
}

function researchSections(research: Research): Sections {
  const { raisedRisk } = research
  return {
    Findings: research.summary,
    Patterns: lines(research.patterns.map(({ citation, summary }) => joined(': ', citation.path, summary))),
    'Risk areas': lines(
      research.riskAreas.map((area) =>
        joined(
          ': ',
          `${RISK_AREA_NAMES[area.area]}, ${isConfirmed(area) ? 'confirmed' : 'not confirmed'}`,
          area.judgement?.reason,
        ),
      ),
    ),
    'Raised risk': joined(': ', raisedRisk?.level, raisedRisk?.reason),
    'Key terms': lines(research.keyTerms),
    Stack: lines(research.stack.map(({ name, version }) => joined(' ', name, version))),
    Constraints: lines(research.constraints),
    'External findings': research.externalFindings,
  }
}

function designSections(design: Design, decisions: string[]): Sections {
  const scores = DIMENSIONS.map((dimension) => {
    const chosen = dimension === 'risk_level' ? undefined : design.scoreOverrides[dimension]
    return chosen ? `${DIMENSION_SCALES[dimension].name} ${chosen.score}: ${chosen.reason}` : ''
  })
  return {
    Approach: design.approach,
    'Approved decisions': lines(decisions),
    'High-level design': design.technicalDesign,
    Alternatives: lines(design.alternatives.map(({ name, tradeOff }) => joined(': ', name, tradeOff))),
    'Changed scores': lines(scores),
    'Rollout notes': design.rolloutNotes,
  }
}

function unitChapter(unit: Unit, units: Unit[]): Chapter {
  const fields: ByUnitField<[heading: string, text: string]> = {
    name: ['Name', unit.name],
    goal: ['Goal', unit.goal],
    stage: ['Kind of work', STAGE_LABELS[unit.stage]],
    dependsOn: ['Depends on', labelsOf(unit.dependsOn, units)],
    files: ['Files', lines(unit.files.map(({ intent, path }) => (isBlank(path) ? '' : `${intent} ${path}`)))],
    criteria: ['Criteria', lines(unit.criteria.map(({ text }) => text))],
    scenarios: ['Scenarios', lines(unit.scenarios)],
  }
  const sections = Object.fromEntries(Object.values(fields))
  return { id: `unit.${unit.id}`, title: joined(' ', unitLabel(unit), unit.name), sections }
}

function deliverySections(delivery: Delivery, units: Unit[]): Sections {
  const risks = delivery.risks.map(({ risk, impact, mitigation, unitIds }) => {
    const text = joined(' → ', risk, mitigation)
    return text && `${text} (${joined('; ', `${impact.toLowerCase()} impact`, labelsOf(unitIds, units))})`
  })
  return {
    Overview: delivery.overview,
    'Preferred depth': delivery.tierPreference ? TIER_NAMES[delivery.tierPreference] : '',
    Risks: lines(risks),
    Operations: delivery.operations,
  }
}

/** All that an artifact says. Reviews and differences both rest on it, so whatever outdates a review can be seen. */
export function chaptersOf({ scope, research, design, delivery, decisions }: Content, kind: ArtifactKind): Chapter[] {
  const units = design?.units ?? []
  const whole = (sections: Sections): Chapter => ({ id: kind, title: ARTIFACT_NAMES[kind], sections })
  switch (kind) {
    case 'scope':
      return scope ? [whole(scopeSections(scope))] : []
    case 'research':
      return research ? [whole(researchSections(research))] : []
    case 'design':
      return design ? [whole(designSections(design, decisions)), ...units.map((unit) => unitChapter(unit, units))] : []
    case 'delivery':
      return delivery ? [whole(deliverySections(delivery, units))] : []
  }
}
