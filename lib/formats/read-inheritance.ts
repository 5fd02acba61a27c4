import type { Inheritance } from '@/lib/engine/discover/related-reports'
import type { Fault } from '@/lib/engine/faults/fault'
import { PHASE_NAMES, type Phase } from '@/lib/engine/plan/phases'
import { refuse } from '@/lib/engine/refusal'
import { openArtifact } from '@/lib/formats/read-artifacts/artifact-file'
import { checkArtifacts } from '@/lib/formats/read-artifacts/check-artifacts'
import { readDesign, readScope } from '@/lib/formats/read-artifacts/read-artifacts'
import type { PlanDocument } from './plan-document'
import { readPlan } from './read-plan'

export interface PublishedTexts {
  delivery: string
  scope?: string
  research?: string
  design?: string
}

type Warning = Inheritance['warnings'][number]

const NO_DESIGN = { phase: 'develop', kind: 'missing', trigger: 'The Design’s file was not found.' } as const

function notTaken({ phase, kind, trigger }: Pick<Fault, 'phase' | 'kind' | 'trigger'>, recovery: string): Warning {
  const suggestion = 'Compare the new draft with the earlier plan’s files.'
  return {
    phase,
    kind,
    step: 'resume the earlier plan',
    trigger: `In the earlier plan, ${trigger.replace(/^[A-Z]/, (letter) => letter.toLowerCase())}`,
    recovery,
    suggestion,
  }
}

function designOf(plan: PlanDocument, approach: string, newId: () => string): Pick<Inheritance, 'design' | 'delivery'> {
  const { technicalDesign, rolloutNotes, units, testExamples, overview } = plan
  return {
    design: {
      approach: approach || overview,
      technicalDesign,
      alternatives: plan.alternatives.map((alternative) => ({ ...alternative, id: newId() })),
      rolloutNotes,
      units,
      nextUnitNumber: Math.max(...units.map(({ number }) => number)) + 1,
      scoreOverrides: {},
      testExamples,
    },
    delivery: {
      overview,
      tierPreference: null,
      risks: plan.risks.map((risk) => ({ ...risk, id: newId() })),
      operations: '',
    },
  }
}

/**
 * What can be taken over from a plan's published files. The Research never is, as its citations are of another commit.
 * Throws `Refused` when the plan's own file cannot be used.
 */
export function readInheritance(texts: PublishedTexts, newId: () => string): Inheritance {
  const { plan } = readPlan(texts.delivery)
  const type = openArtifact(texts.delivery).field('type')
  if (!['', 'plan'].includes(type.toLowerCase())) refuse('invalid', `Its type is “${type}”, not “plan”.`)
  if (plan.status === 'failed') refuse('invalid', 'Its status is “failed”, so nothing can be built on it.')

  const { faults, mode } = checkArtifacts(texts)
  const barring = faults.filter(({ outcome }) => outcome === 'terminated')
  const brokenLink = (phase: Phase): Fault | undefined =>
    barring.find(({ suggestion }) => suggestion === `Redo the plan from ${PHASE_NAMES[phase]}.`)
  const redo = (['discover', 'define', 'develop'] as const).flatMap((phase) => {
    const fault = brokenLink(phase)
    return fault ? { phase, fault } : []
  })[0]
  const scopeFault =
    texts.scope === undefined
      ? ({ phase: 'discover', kind: 'missing', trigger: 'The Scope’s file was not found.' } as const)
      : barring.find(({ phase }) => phase === 'discover')
  const hasUnits = plan.units.length > 0 && new Set(plan.units.map(({ id }) => id)).size === plan.units.length
  const noUnits = { phase: 'develop', kind: 'malformed', trigger: 'The units could not be read.' } as const

  const scope = texts.scope === undefined || scopeFault || redo?.phase === 'discover' ? null : readScope(texts.scope)
  const design = barring.some(({ phase }) => phase === 'develop') ? undefined : texts.design
  const approach = design === undefined ? plan.approach : readDesign(design).design.approach
  return {
    scope: scope && { ...scope, successCriteria: scope.successCriteria.map((text) => ({ id: newId(), text })) },
    research: null,
    ...(hasUnits && !redo ? designOf(plan, approach, newId) : { design: null, delivery: null }),
    tasks: [],
    mode,
    warnings: [
      ...(scopeFault ? [notTaken(scopeFault, 'This plan keeps its own Scope.')] : []),
      ...(redo ? [notTaken(redo.fault, `It is redone from ${PHASE_NAMES[redo.phase]}.`)] : []),
      ...(texts.design === undefined && hasUnits && !redo
        ? [
            notTaken(
              NO_DESIGN,
              `Its units come from the plan’s file, and ${approach ? 'so does' : 'its overview stands in for'} the approach.`,
            ),
          ]
        : []),
      ...(hasUnits ? [] : [notTaken(noUnits, 'The Design is drafted anew.')]),
      ...faults
        .filter(({ kind }) => kind === 'mode')
        .map((fault) => ({
          ...notTaken(fault, `It counts as ${mode}.`),
          suggestion: 'This plan’s mode is in its menu.',
        })),
    ],
  }
}
