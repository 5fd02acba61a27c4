import { clsx } from 'clsx'
import { useState, type ReactNode } from 'react'
import { CommentedSection } from '@/components/comments/commented-section'
import { LevelBadge, levelName } from '@/components/plan/level-badge'
import { usePlan } from '@/components/plan/plan-context'
import { Button } from '@/components/ui/button'
import { Field, Select } from '@/components/ui/field'
import { Markdown } from '@/components/ui/markdown'
import { Notice } from '@/components/ui/notice'
import { ReasonDialog } from '@/components/ui/reason-dialog'

import type { Dimension, Score } from '@/lib/engine/artifacts/design'
import { COMPLEXITY_LEVELS, DIMENSION_SCALES, type ScoredDimension } from '@/lib/engine/assessment/complexity'
import { listOf } from '@/lib/text/wording'
import { whyTier } from '@/lib/engine/assessment/tier'
import type { Assessment } from '@/lib/engine/plan/assess'

const SCORES: Score[] = [0, 1, 2, 3]

function Rescore({
  dimension,
  scored,
}: {
  dimension: Exclude<Dimension, 'risk_level'>
  scored: ScoredDimension
}): ReactNode {
  const { send } = usePlan()
  const [score, setScore] = useState<Score | null>(null)
  return (
    <>
      {scored.override && (
        <Button size="sm" variant="ghost" onClick={() => void send({ type: 'overrideScore', dimension, to: null })}>
          Back to {scored.suggested}
        </Button>
      )}
      <Button
        size="sm"
        variant="ghost"
        aria-label={`Change the score for ${scored.name}`}
        onClick={() => setScore(scored.score)}
      >
        Change
      </Button>
      {score !== null && (
        <ReasonDialog
          title={scored.name}
          description="When in doubt, take the higher score."
          initial={scored.override?.reason}
          submitLabel="Save"
          onSubmit={(reason) => send({ type: 'overrideScore', dimension, to: { score, reason } }, { quiet: true })}
          onClose={() => setScore(null)}
        >
          <Field label="Score">
            {(control) => (
              <Select
                {...control}
                className="w-full"
                value={score}
                onChange={({ target }) => setScore(SCORES[target.selectedIndex] ?? score)}
              >
                {SCORES.map((each) => (
                  <option key={each} value={each}>
                    {each}: {DIMENSION_SCALES[dimension].meanings[each]}
                  </option>
                ))}
              </Select>
            )}
          </Field>
        </ReasonDialog>
      )}
    </>
  )
}

function DimensionRow({ scored }: { scored: ScoredDimension }): ReactNode {
  const { canEdit } = usePlan()
  const { dimension, name, score, reason, evidence, override } = scored
  return (
    <li className="flex flex-wrap items-start gap-x-4 gap-y-1 p-3">
      <div className="w-36 shrink-0 space-y-1.5">
        <p className="flex justify-between font-medium">
          {name} <span className="tabular-nums">{score}</span>
        </p>
        <div role="img" aria-label={`${score} of 3`} className="flex gap-0.5">
          {[1, 2, 3].map((step) => (
            <span key={step} className={clsx('h-1.5 flex-1 rounded-full', step <= score ? 'bg-accent' : 'bg-line')} />
          ))}
        </div>
      </div>
      <div className="min-w-48 flex-1 space-y-0.5 wrap-anywhere">
        {override && (
          <p>
            {override.by}: {override.reason}
          </p>
        )}
        <Markdown
          text={override ? `Groundplan’s own score was ${scored.suggested}. ${reason}` : reason}
          className={clsx(override && 'text-muted')}
        />
        {evidence.length > 0 && <p className="text-xs text-muted">{listOf(evidence, 3)}</p>}
      </div>
      {canEdit && dimension !== 'risk_level' && (
        <div className="-mt-1 flex">
          <Rescore dimension={dimension} scored={scored} />
        </div>
      )}
    </li>
  )
}

export function Complexity({ assessment: { complexity, risk } }: { assessment: Assessment }): ReactNode {
  return (
    <CommentedSection
      id="design.complexity"
      title="Complexity"
      hint={`${complexity.total} of 15. ${whyTier(complexity.level, risk.level)}`}
      actions={<LevelBadge level={complexity.level} of="complexity" />}
    >
      <ol aria-label="Levels of complexity" className="flex gap-1 pb-1 text-xs">
        {COMPLEXITY_LEVELS.map(({ level, from, to }) => (
          <li
            key={level}
            aria-current={level === complexity.level}
            className="min-w-12 text-muted aria-[current=true]:font-semibold aria-[current=true]:text-ink"
            style={{ flex: to - from + 1 }}
          >
            <div aria-hidden className="mb-1 flex gap-px">
              {Array.from({ length: to - from + 1 }, (_, offset) => (
                <span
                  key={offset}
                  className={clsx('h-2 flex-1 rounded-xs', from + offset <= complexity.total ? 'bg-accent' : 'bg-line')}
                />
              ))}
            </div>
            {levelName(level)}{' '}
            <span className="font-normal whitespace-nowrap text-muted">{from === to ? from : `${from}–${to}`}</span>
          </li>
        ))}
      </ol>
      {complexity.warnings.map((warning) => (
        <Notice key={warning} tone="warn" title={warning} />
      ))}
      <ul className="divide-y rounded-lg border">
        {complexity.dimensions.map((scored) => (
          <DimensionRow key={scored.dimension} scored={scored} />
        ))}
      </ul>
    </CommentedSection>
  )
}
