import type { Citation } from '@/lib/engine/artifacts/citation'
import type { Design } from '@/lib/engine/artifacts/design'
import { RISK_AREA_NAMES, type Research } from '@/lib/engine/artifacts/research'
import type { Scope } from '@/lib/engine/artifacts/scope'
import { assessComplexity } from '@/lib/engine/assessment/complexity'
import { externalResearch, patternsFoundCount } from '@/lib/engine/assessment/external-research'
import { assessRisk, isConfirmed, riskAreasOf } from '@/lib/engine/assessment/risk'
import { choiceInWords, existingPlan, type RelatedChoice } from '@/lib/engine/discover/related-plan'
import { isBlank } from '@/lib/engine/limits'
import { assess } from '@/lib/engine/plan/assess'
import type { ArtifactKind } from '@/lib/engine/plan/phases'
import type { Plan } from '@/lib/engine/plan/plan'
import { decisionsInDesign, decisionsInScope } from '@/lib/formats/engineering/decision-sections'
import { escapedCode, inline, leading, reference } from '@/lib/formats/markdown/escape'
import { writeProse } from '@/lib/formats/markdown/prose'
import { writeTable } from '@/lib/formats/markdown/table'
import { bullets, markdownFile, paragraphs, section } from '@/lib/formats/markdown/write'
import { contextSourceOf } from './context-source'
import { writeGateRecords } from './gate-records'
import { artifactStatus, documentAlternatives, documentUnits, planDocument } from './plan-document'
import { levelName, writeAlternatives, writeGaps, writeLearnings } from './plan-sections'
import { writePlan } from './write-plan'
import { writeUnits } from './write-units'

function existingPlanSection(choices: RelatedChoice[]): string {
  const lines = choices.map((choice) => `${leading(choice.by)} ${inline(choiceInWords(choice))}.`)
  return section('Existing Plan', bullets(lines))
}

function conflictsSection({ conflicts = [] }: Scope): string {
  const lines = conflicts.map(({ paths, reason, flaggedBy, settled }) =>
    [
      `${paths.map(escapedCode).join(' and ')}: ${inline(reason)}`,
      flaggedBy && `(flagged by ${inline(flaggedBy)})`,
      settled && `Settled by ${inline(settled.by)}: ${inline(settled.decision)}`,
    ]
      .filter(Boolean)
      .join(' '),
  )
  return section('Conflicting Requirements', bullets(lines))
}

export const NOT_GIVEN = 'Not given yet.'

/** A required section's text, which must not pass for the words that stand in for a missing one. */
function givenProse(text: string): string {
  return text.trim() === NOT_GIVEN ? reference(NOT_GIVEN) + NOT_GIVEN.slice(1) : writeProse(text)
}

function textList(items: string[]): string {
  return bullets(items.filter((item) => !isBlank(item)).map((item) => leading(item.trim())))
}

function learningSections(scope: Scope | null): string[] {
  return [
    section('Related Learnings', writeLearnings(scope?.learnings ?? [])),
    section('Learning Gaps', writeGaps(scope?.learningGaps ?? [])),
  ]
}

export function citedPlace({ path, startLine, endLine, commit }: Citation): string {
  return `${escapedCode(`${path}:${startLine}${endLine > startLine ? `-${endLine}` : ''}`)} at ${commit.slice(0, 7)}`
}

export function inputMarkdown(plan: Plan): string {
  const status = isBlank(plan.scope?.intendedBehavior ?? '') ? 'pending' : 'complete'
  const { source, detail } = contextSourceOf(plan)
  return markdownFile(
    { type: 'user-input', timestamp: plan.createdAt, source, status },
    `Request: ${inline(plan.title)}`,
    [
      section('Task Description', givenProse(plan.request), NOT_GIVEN),
      section('Intended Behavior', givenProse(plan.scope?.intendedBehavior ?? ''), NOT_GIVEN),
      section('Goals & Objectives', textList(plan.scope?.successCriteria.map(({ text }) => text) ?? [])),
      section('Context Source', inline(detail)),
      section('Additional Context', writeProse(plan.scope?.additionalContext ?? '')),
    ],
  )
}

function scopeMarkdown(plan: Plan, scope: Scope): string {
  const fields = {
    type: 'scope',
    'scope-id': `${plan.key}-scope`,
    domain: scope.domain,
    existing_plan: existingPlan(plan.relatedChoices),
    status: artifactStatus(plan, 'scope'),
    interactionMode: plan.mode,
  }
  const requirements = scope.requirements.map(
    ({ title, path, excerpt }) => `${leading(title)} (${escapedCode(path)}): ${inline(excerpt)}`,
  )
  return markdownFile(fields, `Scope: ${inline(plan.title)}`, [
    section('Problem', givenProse(scope.problem), NOT_GIVEN),
    section('Intended Behavior', givenProse(scope.intendedBehavior), NOT_GIVEN),
    section('Success Criteria', textList(scope.successCriteria.map(({ text }) => text)), NOT_GIVEN),
    decisionsInScope(plan),
    section('Additional Context', writeProse(scope.additionalContext)),
    existingPlanSection(plan.relatedChoices),
    ...learningSections(scope),
    section('Requirements Found', bullets(requirements)),
    conflictsSection(scope),
  ])
}

function researchMarkdown(plan: Plan, research: Research): string {
  const risk = assessRisk(research, plan.design)
  const fields = {
    type: 'research',
    'research-id': `${plan.key}-research`,
    'scope-id': `${plan.key}-scope`,
    status: artifactStatus(plan, 'research'),
    interactionMode: plan.mode,
    patterns_found_count: patternsFoundCount(research),
    risk: levelName(risk.level),
  }
  const patterns = research.patterns.map(({ summary, citation }) => `${citedPlace(citation)}: ${inline(summary)}`)
  const areas = riskAreasOf(research, plan.design).map((area) => {
    const word = area.judgement && ` ${inline(area.judgement.by)} judged so: ${inline(area.judgement.reason)}`
    const state = isConfirmed(area) ? 'confirmed' : area.judgement ? 'dismissed' : 'not confirmed'
    return `**${RISK_AREA_NAMES[area.area]}** (${state}): ${inline(area.evidence)}${word ?? ''}`
  })
  const stack = research.stack.map(
    ({ name, version, kind, source }) =>
      `${leading(`${name} ${version ?? ''}`.trim())} (${kind}${source ? `, from ${escapedCode(source)}` : ''})`,
  )
  const { recommended, queries } = externalResearch(research, Number(plan.createdAt.slice(0, 4)))
  return markdownFile(fields, `Research: ${inline(plan.title)}`, [
    section('Patterns Found', bullets(patterns), 'None.'),
    section('High-Risk Detection', paragraphs(`Risk: **${risk.level}**. ${inline(risk.reason)}`, bullets(areas))),
    section('Tech Stack', bullets(stack), 'None found.'),
    section('Recommended Searches', recommended ? textList(queries.map(({ query }) => query)) : ''),
    section('External Research', writeProse(research.externalFindings)),
    section('Technical Constraints', textList(research.constraints)),
    section('Findings Summary', writeProse(research.summary)),
    section('Key Terms', textList(research.keyTerms)),
  ])
}

function designMarkdown(plan: Plan, design: Design): string {
  const { dimensions, total, level } = assessComplexity(plan.research, design)
  const fields = {
    type: 'design',
    'design-id': `${plan.key}-design`,
    'scope-id': `${plan.key}-scope`,
    'research-id': `${plan.key}-research`,
    status: artifactStatus(plan, 'design'),
    interactionMode: plan.mode,
    complexity: level,
    tier_recommended: assess(plan)?.tier.recommended,
  }
  const scores = dimensions.map(({ dimension, score, reason, override }) => [
    escapedCode(dimension),
    String(score),
    inline(override ? `${override.reason} (set by ${override.by})` : reason),
  ])
  return markdownFile(fields, `Design: ${inline(plan.title)}`, [
    section('Approach', givenProse(design.approach), NOT_GIVEN),
    decisionsInDesign(plan),
    section('High-Level Technical Design', givenProse(design.technicalDesign), NOT_GIVEN),
    section('Implementation Units (Phased)', writeUnits(documentUnits(design.units)), 'None.'),
    section(
      'Complexity Assessment',
      paragraphs(writeTable(['Dimension', 'Score', 'Reason'], scores), `Total: ${total} of 15, **${level}**.`),
    ),
    section('Alternative Approaches Considered', writeAlternatives(documentAlternatives(plan)), 'None.'),
    section('Operational / Rollout Notes', writeProse(design.rolloutNotes)),
    ...learningSections(plan.scope),
  ])
}

/** An artifact's file. Empty while the plan has no such artifact. */
export function artifactMarkdown(plan: Plan, kind: ArtifactKind): string {
  switch (kind) {
    case 'scope':
      return plan.scope ? scopeMarkdown(plan, plan.scope) : ''
    case 'research':
      return plan.research ? researchMarkdown(plan, plan.research) : ''
    case 'design':
      return plan.design ? designMarkdown(plan, plan.design) : ''
    case 'delivery':
      return plan.delivery ? writePlan(planDocument(plan), writeGateRecords(plan)) : ''
  }
}
