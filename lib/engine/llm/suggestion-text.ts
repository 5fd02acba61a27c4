import { STAGE_NAMES, unitLabel } from '@/lib/engine/artifacts/design'
import type { Matter } from '@/lib/engine/engineering/areas'
import { decisionLabel, type ProposedDecision } from '@/lib/engine/engineering/engineering'
import { findField } from '@/lib/engine/plan/fields'
import type { Plan } from '@/lib/engine/plan/plan'
import { criteriaOf } from '@/lib/engine/tasks/unit-rows'
import type { Change, ProposedUnit } from './suggestion'

type Recommended = Extract<Change, { kind: 'recommendation' }>

function unitText({ name, goal, stage, dependsOn, files, criteria, scenarios }: ProposedUnit): string {
  return [
    `Name: ${name}`,
    `Goal: ${goal}`,
    `Stage: ${STAGE_NAMES[stage]}`,
    ...dependsOn.map(({ label }) => `Depends on: ${label}`),
    ...files.map(({ intent, path }) => `File: ${intent} ${path}`),
    ...criteria.map((text) => `Criterion: ${text}`),
    ...scenarios.map((text) => `Scenario: ${text}`),
  ].join('\n')
}

function presentUnitText({ design }: Plan, id: string): string {
  const units = design?.units ?? []
  const unit = units.find((each) => each.id === id)
  if (!unit) return ''
  return unitText({
    ...unit,
    dependsOn: units
      .filter((each) => unit.dependsOn.includes(each.id))
      .map((each) => ({ id: each.id, label: unitLabel(each) })),
    criteria: criteriaOf(unit).map(({ text }) => text),
  })
}

function decisionText({ choice, reason, consequences, alternatives }: Omit<Recommended, 'kind'>): string {
  return [
    `Choice: ${choice}`,
    `Why: ${reason}`,
    `Consequences: ${consequences}`,
    ...alternatives.map(({ name, gain, cost }) => `Alternative: ${name}. ${gain} ${cost}`),
  ].join('\n')
}

/** The decision on a matter that is approved or still to decide. */
export function standingDecision({ engineering }: Plan, matter: Matter): ProposedDecision | undefined {
  return engineering?.decisions.find((each) => each.matter === matter && each.verdict?.approved !== false)
}

/** What a change replaces, or speaks of, as it reads in this plan. */
export function presentText(plan: Plan, change: Change): string {
  switch (change.kind) {
    case 'question':
      return `${plan.scope?.problem ?? ''}\n${plan.scope?.intendedBehavior ?? ''}`
    case 'text':
      return plan.design?.[change.field] ?? ''
    case 'alternative': {
      const same = plan.design?.alternatives.find(({ name }) => name === change.name)
      return same ? `${same.name}\n${same.tradeOff}` : ''
    }
    case 'unit':
      return presentUnitText(plan, change.unit.id)
    case 'removal':
      return presentUnitText(plan, change.unitId)
    case 'critique': {
      const { kind, id } = change.subject
      return kind === 'unit' ? presentUnitText(plan, id) : JSON.stringify(findField(plan, id)?.value ?? null)
    }
    case 'recommendation': {
      const decision = standingDecision(plan, change.matter)
      return decision ? decisionText(decision) : ''
    }
  }
}

export function proposedText(change: Change): string {
  switch (change.kind) {
    case 'question':
      return change.question
    case 'text':
    case 'critique':
      return change.text
    case 'alternative':
      return `${change.name}\n${change.tradeOff}`
    case 'unit':
      return unitText(change.unit)
    case 'removal':
      return ''
    case 'recommendation':
      return decisionText(change)
  }
}

/** Why a change can no longer be made at all. */
export function obstacleTo(plan: Plan, change: Change): string | null {
  if (change.kind === 'recommendation') {
    const decision = standingDecision(plan, change.matter)
    return decision?.verdict ? `${decisionLabel(decision)} already settles this. Reopen it first.` : null
  }
  const needsUnit =
    change.kind === 'removal' ||
    (change.kind === 'unit' && !change.isNew) ||
    (change.kind === 'critique' && change.subject.kind === 'unit')
  return needsUnit && presentText(plan, change) === '' ? 'Its unit is no longer in the Design.' : null
}
