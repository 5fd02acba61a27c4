import { Play } from 'lucide-react'
import type { ReactNode } from 'react'
import { usePlan } from '@/components/plan/plan-context'
import { Button } from '@/components/ui/button'
import { Notice } from '@/components/ui/notice'
import { Time } from '@/components/ui/time'
import { ENFORCEMENT_MEANINGS, enforcementOf, GATE_RULES, type Gate, type GateId } from '@/lib/engine/gates/gate'
import { gatesInReach, isSettled } from '@/lib/engine/gates/standing'
import { ARTIFACT_OF } from '@/lib/engine/plan/phases'
import { GateBadge } from './gate-badge'
import { RunEvidence } from './run-evidence'
import { useMending } from './use-mending'

const WHY_OLD: Partial<Record<Gate['status'], string>> = {
  outdated: 'The plan has been edited since this result.',
  reset: 'This result is from before the check was reset.',
  cancelled: 'The latest check was cancelled. This is the result before it.',
  running: 'A new check is running. This is the result before it.',
}

export function GateEvidence({ gate }: { gate: GateId }): ReactNode {
  const { plan, rules, workspace, repositoryId, canEdit, send } = usePlan()
  const mending = useMending()
  const { status, last, skip } = plan.gates[gate]
  const { name, does } = GATE_RULES[gate]
  const canRun =
    canEdit && status !== 'overridden' && gatesInReach(plan).includes(gate) && plan[ARTIFACT_OF[gate]] !== null
  return (
    <section aria-label={`Evidence for the ${name}`} className="space-y-4">
      <div className="space-y-1.5">
        <div className="flex items-start gap-2">
          <div className="flex min-h-7 min-w-0 flex-1 flex-wrap items-center gap-x-2">
            <h2 className="font-semibold">{name}</h2>
            {(status !== 'checked' || !isSettled(plan, gate, rules.policy)) && <GateBadge gate={gate} />}
            {last && <Time at={last.finishedAt} className="text-xs text-muted" />}
          </div>
          {canRun && (
            <Button
              size="sm"
              icon={Play}
              busy={status === 'running'}
              onClick={() => void send({ type: 'runGate', gate })}
            >
              {last ? 'Run again' : 'Run now'}
            </Button>
          )}
        </div>
        <p className="text-xs text-muted">
          It {does}. {ENFORCEMENT_MEANINGS[enforcementOf(gate, rules.policy)]}
        </p>
      </div>
      {skip && (
        <Notice tone="warn">
          {skip.by.name} {skip.imported ? 'imported the plan past' : 'skipped'} this check <Time at={skip.at} />.
        </Notice>
      )}
      {last && WHY_OLD[status] && <Notice>{WHY_OLD[status]}</Notice>}
      {!last && !skip && status !== 'overridden' && (
        <p className="rounded-lg border border-dashed border-line-strong p-6 text-center text-muted">
          {status === 'running' ? 'Checking against the code…' : 'The check runs when the plan moves on.'}
        </p>
      )}
      {last && (
        <RunEvidence
          planId={plan.id}
          runId={last.runId}
          workspace={workspace}
          repositoryId={repositoryId}
          mending={mending}
          units={plan.design?.units}
          dismissed={plan.design?.dismissedFindings}
          onFix={
            canEdit
              ? ({ unitId, path, intent, to }) => void send({ type: 'fixPath', unitId, path, intent, to })
              : undefined
          }
          isFixed={({ unitId, path, intent }) =>
            !plan.design?.units.some(
              (unit) => unit.id === unitId && unit.files.some((file) => file.path === path && file.intent === intent),
            )
          }
        />
      )}
    </section>
  )
}
