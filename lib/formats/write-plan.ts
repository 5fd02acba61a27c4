import { inline } from './markdown/escape'
import { writeProse } from './markdown/prose'
import { markdownFile, section } from './markdown/write'
import type { PlanDocument } from './plan-document'
import { levelName, writeAlternatives, writeGaps, writeLearnings, writeRisks, writeTaskRecords } from './plan-sections'
import { writeUnits } from './write-units'

/** `gateRecords` is Markdown that is written for people and never read back. */
export function writePlan(plan: PlanDocument, gateRecords = ''): string {
  const fields = {
    'plan-id': plan.key,
    type: 'plan',
    title: plan.title,
    status: plan.status,
    tier: plan.tier,
    tier_recommended: plan.tierRecommended,
    complexity: plan.complexity,
    risk: plan.risk && levelName(plan.risk),
    'scope-id': `${plan.key}-scope`,
    'research-id': `${plan.key}-research`,
    'design-id': `${plan.key}-design`,
    interactionMode: plan.mode,
    created: plan.created,
    updated: plan.updated,
    version: plan.version,
    'test-examples': plan.testExamples.length === 0 ? undefined : plan.testExamples,
    'shared-tests': plan.sharedTests,
  }
  return markdownFile(fields, inline(plan.title), [
    section('Overview', writeProse(plan.overview)),
    section('Approach', writeProse(plan.approach)),
    section('High-Level Technical Design', writeProse(plan.technicalDesign), ''),
    section('Implementation Units (Phased)', writeUnits(plan.units), ''),
    section('Alternative Approaches Considered', writeAlternatives(plan.alternatives)),
    section('Risk Analysis & Mitigation', writeRisks(plan.risks)),
    section('Operational / Rollout Notes', writeProse(plan.rolloutNotes)),
    section('Related Learnings', writeLearnings(plan.learnings)),
    section('Learning Gaps', writeGaps(plan.learningGaps)),
    section('Skips and Justifications', gateRecords),
    section('Tasks', writeTaskRecords(plan.tasks)),
  ])
}
