import type { ReactNode } from 'react'
import { CommentedSection } from '@/components/comments/commented-section'
import { InlineSelect } from '@/components/plan/fields/inline-select'
import { InlineText } from '@/components/plan/fields/inline-text'
import { RowList } from '@/components/plan/fields/row-list'
import { MarkdownSection } from '@/components/plan/fields/text-section'
import { UnitPicker } from '@/components/plan/fields/unit-picker'
import { useField } from '@/components/plan/fields/use-field'
import { LevelBadge, levelName } from '@/components/plan/level-badge'
import { WrittenDesign } from '@/components/plan/written-design'
import { Notice } from '@/components/ui/notice'

import { Segmented } from '@/components/ui/segmented'
import { newId } from '@/lib/client/new-id'
import { PLAN_TIERS, TIER_NAMES, type PlanTier, type RiskRow } from '@/lib/engine/artifacts/delivery'
import type { Design } from '@/lib/engine/artifacts/design'
import { RISK_LEVELS } from '@/lib/engine/artifacts/research'
import { capitalised } from '@/lib/text/wording'
import { whyTier } from '@/lib/engine/assessment/tier'
import type { Assessment } from '@/lib/engine/plan/assess'
import { Alternatives } from './alternatives'
import { Units } from './units'

const TIER_CONTENTS: Record<PlanTier, string> = {
  fast: 'Overview, design, units and a short risk table. Aims at 1 to 3 tasks of up to half a day.',
  standard:
    'Adds the order of work, an alternative, every risk and rollout notes. Aims at 4 to 8 tasks of up to a day.',
  deep: 'Adds two alternatives compared, flags, monitoring, migration and rollback. Aims at 8 to 15 tasks of up to a day.',
}

function Tier({ assessment: { tier, risk, complexity } }: { assessment: Assessment }): ReactNode {
  const preference = useField<PlanTier | null>('delivery.tierPreference')
  return (
    <CommentedSection id="delivery.tier" title="Depth" hint={whyTier(complexity.level, risk.level)}>
      <div className="flex flex-wrap items-center gap-2">
        <Segmented
          label="Depth"
          value={tier.tier}
          disabled={preference.readOnly}
          options={PLAN_TIERS.map((value) => ({ value, label: capitalised(TIER_NAMES[value]) }))}
          onChange={(chosen) => preference.choose(chosen === tier.recommended ? null : chosen)}
        />
        <LevelBadge level={complexity.level} of="complexity" />
        <LevelBadge level={risk.level} of="risk" />
      </div>
      <p className="text-muted">{TIER_CONTENTS[tier.tier]}</p>
      {tier.notice && <Notice tone="warn" title={tier.notice} />}
    </CommentedSection>
  )
}

function Risks(): ReactNode {
  const bound = useField<RiskRow[]>('delivery.risks')
  const { readOnly } = bound
  return (
    <CommentedSection id="delivery.risks" title="Risks and mitigation">
      <RowList
        bound={bound}
        noun="risk"
        blank={(): RiskRow => ({ id: newId(), risk: '', impact: 'MEDIUM', mitigation: '', unitIds: [] })}
      >
        {(row, { name, change }) => (
          <div className="mb-3 min-w-0 flex-1 border-l-2 pl-1">
            <InlineText
              label={name}
              className="font-medium"
              placeholder="What could go wrong"
              value={row.risk}
              readOnly={readOnly}
              onChange={(risk) => change({ ...row, risk })}
              onEnter={bound.save}
            />
            <InlineText
              label={`Mitigation of ${name}`}
              placeholder="What keeps it from happening"
              value={row.mitigation}
              readOnly={readOnly}
              onChange={(mitigation) => change({ ...row, mitigation })}
            />
            <div className="flex flex-wrap items-center gap-1">
              <InlineSelect
                label={`Impact of ${name}`}
                value={row.impact}
                options={RISK_LEVELS}
                nameOf={(level) => `${levelName(level)} impact`}
                onChange={(impact) => change({ ...row, impact })}
              />
              <UnitPicker
                label="Mitigated by"
                chosen={row.unitIds}
                onChange={(unitIds) => change({ ...row, unitIds })}
              />
            </div>
          </div>
        )}
      </RowList>
    </CommentedSection>
  )
}

export function DeliveryEditor({ design, assessment }: { design: Design; assessment: Assessment }): ReactNode {
  return (
    <>
      <MarkdownSection field="delivery.overview" title="Overview" placeholder="The change in a paragraph" />
      <WrittenDesign />
      <Tier assessment={assessment} />
      {assessment.tier.tier === 'deep' && <Alternatives hint="A deep plan compares two" />}
      <Units units={design.units} folded />
      <Risks />
      {assessment.tier.tier === 'deep' && (
        <MarkdownSection
          field="delivery.operations"
          title="Operations"
          placeholder="Flags, monitoring, data migration, rollback, performance baseline"
        />
      )}
    </>
  )
}
