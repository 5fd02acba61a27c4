import type { ReactNode } from 'react'
import { ApprovedDecisions } from '@/components/engineering/approved-decisions'
import { MarkdownSection } from '@/components/plan/fields/text-section'
import { GuessNotice, Precedents } from '@/components/plan/precedents'
import { usePlan } from '@/components/plan/plan-context'
import type { Design } from '@/lib/engine/artifacts/design'
import type { Assessment } from '@/lib/engine/plan/assess'
import { Alternatives } from './alternatives'
import { Complexity } from './complexity'
import { RiskAreas } from './risk-areas'
import { Units } from './units'

export function DesignEditor({ design, assessment }: { design: Design; assessment: Assessment }): ReactNode {
  const { research } = usePlan().plan
  return (
    <>
      <MarkdownSection
        field="design.approach"
        title="Approach"
        placeholder="How the change will be made, in a few sentences"
      />
      <ApprovedDecisions withReasons />
      <GuessNotice />
      <Units units={design.units} />
      <Precedents />
      {research && <RiskAreas research={research} />}
      {design.units.length > 0 && <Complexity assessment={assessment} />}
      <MarkdownSection
        field="design.technicalDesign"
        title="High-level design"
        placeholder="Markdown; a mermaid block is drawn as a diagram"
      />
      <Alternatives />
      <MarkdownSection
        field="design.rolloutNotes"
        title="Rollout notes"
        placeholder="How it reaches users, and how it is taken back"
      />
    </>
  )
}
