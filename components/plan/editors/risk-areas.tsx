import { useState, type ReactNode } from 'react'
import { CommentedSection } from '@/components/comments/commented-section'
import { LevelBadge, levelName } from '@/components/plan/level-badge'
import { usePlan } from '@/components/plan/plan-context'
import { Badge } from '@/components/ui/badge'
import { Button } from '@/components/ui/button'
import { Markdown } from '@/components/ui/markdown'
import { Menu, MenuItem, MenuLabel } from '@/components/ui/menu'
import { ReasonDialog } from '@/components/ui/reason-dialog'

import {
  RISK_AREA_NAMES,
  RISK_AREAS,
  RISK_LEVELS,
  type Research,
  type RiskAreaId,
} from '@/lib/engine/artifacts/research'
import { assessRisk, isConfirmed, riskAreasOf } from '@/lib/engine/assessment/risk'
import type { CommandInput } from '@/lib/engine/plan/decide'

interface Question {
  title: string
  command: (reason: string) => CommandInput
}

function judging(area: RiskAreaId, confirmed: boolean): Question {
  return {
    title: `${confirmed ? 'Confirm' : 'Dismiss'} the risk area ${RISK_AREA_NAMES[area]}`,
    command: (reason) => ({ type: 'judgeRiskArea', area, confirmed, reason }),
  }
}

export function RiskAreas({ research }: { research: Research }): ReactNode {
  const { plan, canEdit, send } = usePlan()
  const [question, setQuestion] = useState<Question | null>(null)
  const risk = assessRisk(research, plan.design)
  const areas = riskAreasOf(research, plan.design)
  const unlisted = RISK_AREAS.filter((area) => !areas.some((listed) => listed.area === area))
  const higherLevels = RISK_LEVELS.slice(RISK_LEVELS.indexOf(risk.level) + 1)

  const menu = canEdit && (
    <Menu
      trigger={
        <Button size="sm" variant="ghost">
          Change
        </Button>
      }
    >
      {unlisted.length > 0 && <MenuLabel>Add an area</MenuLabel>}
      {unlisted.map((area) => (
        <MenuItem key={area} onSelect={() => setQuestion(judging(area, true))}>
          {RISK_AREA_NAMES[area]}
        </MenuItem>
      ))}
      <MenuLabel>Level</MenuLabel>
      {higherLevels.map((level) => (
        <MenuItem
          key={level}
          onSelect={() =>
            setQuestion({
              title: `Raise the risk to ${levelName(level)}`,
              command: (reason) => ({ type: 'raiseRisk', to: { level, reason } }),
            })
          }
        >
          Raise to {levelName(level)}
        </MenuItem>
      ))}
      <MenuItem disabled={!research.raisedRisk} onSelect={() => void send({ type: 'raiseRisk', to: null })}>
        Follow the areas
      </MenuItem>
    </Menu>
  )

  return (
    <CommentedSection
      id="research.riskAreas"
      title="Risk"
      hint={risk.reason}
      actions={
        <>
          {menu}
          <LevelBadge level={risk.level} of="risk" />
        </>
      }
    >
      {areas.length > 0 && (
        <ul className="divide-y rounded-lg border">
          {areas.map((listed) => {
            const { area, evidence, judgement } = listed
            const confirmed = isConfirmed(listed)
            return (
              <li key={area} className="flex items-start gap-3 p-3">
                <div className="min-w-0 flex-1 space-y-0.5 wrap-anywhere">
                  <p className="flex items-center gap-2 font-medium">
                    {RISK_AREA_NAMES[area]}
                    <Badge tone={confirmed ? 'warn' : 'neutral'}>
                      {confirmed ? 'confirmed' : judgement ? 'dismissed' : 'only mentioned'}
                    </Badge>
                  </p>
                  {evidence && <Markdown text={evidence} className="text-muted" />}
                  {judgement && (
                    <p>
                      {judgement.by}: {judgement.reason}
                    </p>
                  )}
                </div>
                {canEdit && (
                  <Button size="sm" onClick={() => setQuestion(judging(area, !confirmed))}>
                    {confirmed ? 'Dismiss' : 'Confirm'}
                  </Button>
                )}
              </li>
            )
          })}
        </ul>
      )}
      {question && (
        <ReasonDialog
          title={question.title}
          submitLabel="Save"
          onSubmit={(reason) => send(question.command(reason), { quiet: true })}
          onClose={() => setQuestion(null)}
        />
      )}
    </CommentedSection>
  )
}
