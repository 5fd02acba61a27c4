import { ArrowDown, CornerLeftUp, Scissors } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { useField } from '@/components/plan/fields/use-field'
import { usePlan } from '@/components/plan/plan-context'
import { Button } from '@/components/ui/button'
import { Notice } from '@/components/ui/notice'
import { ReasonDialog } from '@/components/ui/reason-dialog'
import { unitLabel, type Unit } from '@/lib/engine/artifacts/design'
import { cyclePath, findCycles } from '@/lib/engine/tasks/unit-order'

function Dependency({ unit, on, closes }: { unit: Unit; on: Unit; closes: boolean }): ReactNode {
  const { value, choose, readOnly } = useField<string[]>(`unit.${unit.id}.dependsOn`)
  const Arrow = closes ? CornerLeftUp : ArrowDown
  return (
    <div className="flex h-10 items-center gap-2 pl-3 text-xs text-muted">
      <Arrow aria-hidden className="size-4 text-bad" />
      <span className="flex-1">depends on {unitLabel(on)}</span>
      {!readOnly && (
        <Button
          size="sm"
          icon={Scissors}
          aria-label={`Remove ${unitLabel(unit)}’s dependency on ${unitLabel(on)}`}
          onClick={() => choose(value.filter((id) => id !== on.id))}
        >
          Remove
        </Button>
      )}
    </div>
  )
}

function Cycle({ units }: { units: Unit[] }): ReactNode {
  const { canEdit, send } = usePlan()
  const [isAbandoning, setAbandoning] = useState(false)
  const path = cyclePath(units)
  return (
    <Notice
      tone="bad"
      title={`The dependencies form a cycle: ${path}`}
      actions={
        canEdit && (
          <Button size="sm" variant="danger" onClick={() => setAbandoning(true)}>
            Abandon the plan…
          </Button>
        )
      }
    >
      <p className="text-muted">
        None of these units can come first. Remove one dependency, which needs no new check, or abandon the plan.
      </p>
      <div className="relative max-w-md pt-2 pl-5">
        <span aria-hidden className="absolute top-6 bottom-5 left-0 w-5 rounded-l-lg border-y border-l border-bad" />
        <ol aria-label={`Cycle ${path}`}>
          {units.map((unit, index) => (
            <li key={unit.id}>
              <p className="flex h-8 items-center gap-2 rounded-lg border border-line-strong bg-raised px-3">
                <span className="font-mono text-xs text-muted">{unitLabel(unit)}</span>
                <span className="truncate">{unit.name}</span>
              </p>
              <Dependency
                unit={unit}
                on={units[(index + 1) % units.length] ?? unit}
                closes={index === units.length - 1}
              />
            </li>
          ))}
        </ol>
      </div>
      {isAbandoning && (
        <ReasonDialog
          title="Abandon this plan"
          description="Nothing is deleted, and it can be reopened."
          initial={`The units depend on each other: ${path}.`}
          submitLabel="Abandon"
          onSubmit={(reason) => send({ type: 'end', as: 'abandoned', reason }, { quiet: true })}
          onClose={() => setAbandoning(false)}
        />
      )}
    </Notice>
  )
}

/** Each cycle drawn as a loop, with its two ways out. */
export function UnitCycles({ units }: { units: Unit[] }): ReactNode {
  return findCycles(units).map((cycle) => <Cycle key={cycle[0]?.id} units={cycle} />)
}
