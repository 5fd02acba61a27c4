import { ChevronDown } from 'lucide-react'
import type { ReactNode } from 'react'
import { Button } from '@/components/ui/button'
import { Menu, MenuItem, MenuLabel } from '@/components/ui/menu'
import { Notice } from '@/components/ui/notice'
import { newId } from '@/lib/client/new-id'
import { unitLabel, type Unit } from '@/lib/engine/artifacts/design'
import type { Criterion } from '@/lib/engine/artifacts/scope'
import { countOf, listOf } from '@/lib/text/wording'
import { likeliestUnit, uncoveredCriteria } from '@/lib/engine/coherence/coverage'
import { staleWordsMessage } from '@/lib/engine/coherence/doubts'
import { staleMentions, unaskedCriteria } from '@/lib/engine/coherence/left-behind'
import { GENERATED_FIELDS } from '@/lib/engine/generated/generate'
import { criteriaOf } from '@/lib/engine/tasks/unit-rows'
import { useField } from './fields/use-field'
import { usePlan } from './plan-context'

const MOST_SHOWN = 5

/** Says, beside a text, that it names a path or a unit which has left the plan. */
export function StaleMentions({ place, className }: { place: string; className?: string }): ReactNode {
  const { plan, canEdit, send } = usePlan()
  const names = staleMentions(plan).find((found) => found.place === place)?.names
  if (!names) return null
  const field = GENERATED_FIELDS.find((each) => each === place)
  const actions = (
    <>
      {field && (
        <Button size="sm" onClick={() => void send({ type: 'regenerate', field })}>
          Replace it with text from the units
        </Button>
      )}
      <Button size="sm" onClick={() => void send({ type: 'keepMentions', of: names })}>
        It is right as it is
      </Button>
    </>
  )
  const title = `This text names ${listOf(names)}, which the units no longer have.`
  return <Notice tone="warn" title={title} actions={canEdit && actions} className={className} />
}

function Uncovered({ success, units }: { success: Criterion; units: Unit[] }): ReactNode {
  const { canEdit, send } = usePlan()
  const all = useField<Criterion[]>('scope.successCriteria')
  const home = likeliestUnit(success, units)
  const cover = (unit: Unit, criterionId: string): void =>
    void send({ type: 'coverCriterion', successId: success.id, unitId: unit.id, criterionId })
  const others = (
    <Button size="sm">
      Choose where
      <ChevronDown aria-hidden className="size-3" />
    </Button>
  )
  const actions = (
    <>
      {home && (
        <Button size="sm" onClick={() => cover(home, newId())}>
          Add it to {unitLabel(home)}
        </Button>
      )}
      {home && (
        <Menu align="start" trigger={others}>
          {units.map((unit) => (
            <MenuItem key={unit.id} onSelect={() => cover(unit, newId())}>
              <span className="truncate">
                Add it to {unitLabel(unit)}: {unit.name}
              </span>
            </MenuItem>
          ))}
          <MenuLabel>Or say which criterion already delivers it</MenuLabel>
          {units.flatMap((unit) =>
            criteriaOf(unit).map(({ id, text }) => (
              <MenuItem key={`${unit.id} ${id}`} onSelect={() => cover(unit, id)}>
                <span className="font-mono text-xs text-muted">{unitLabel(unit)}</span>
                <span className="truncate">{text}</span>
              </MenuItem>
            )),
          )}
        </Menu>
      )}
      {all.value.length > 1 && (
        <Button size="sm" variant="ghost" onClick={() => all.choose(all.value.filter(({ id }) => id !== success.id))}>
          Drop it from the Scope
        </Button>
      )}
    </>
  )
  return (
    <Notice
      tone="warn"
      title="No unit delivers this success criterion, so it gets no task."
      actions={canEdit && actions}
    >
      {success.text}
    </Notice>
  )
}

function Unasked({ unit, criterion }: { unit: Unit; criterion: Criterion }): ReactNode {
  const { canEdit, send } = usePlan()
  const all = useField<Criterion[]>(`unit.${unit.id}.criteria`)
  const actions = (
    <>
      <Button size="sm" onClick={() => all.choose(all.value.filter(({ id }) => id !== criterion.id))}>
        Drop it from {unitLabel(unit)}
      </Button>
      <Button size="sm" onClick={() => void send({ type: 'keepCriterion', criterionId: criterion.id })}>
        It is right as it is
      </Button>
    </>
  )
  const title = `The Scope no longer asks for this, but ${unitLabel(unit)} still has it as a criterion.`
  return (
    <Notice tone="warn" title={title} actions={canEdit && actions}>
      {criterion.text}
    </Notice>
  )
}

/** Where the units and the Scope have come apart. */
export function ScopeGaps(): ReactNode {
  const { plan, canEdit, send } = usePlan()
  const uncovered = uncoveredCriteria(plan)
  const stale = staleWordsMessage(plan)
  const keep = (
    <Button size="sm" onClick={() => void send({ type: 'keepMentions', of: plan.leftBehind.words })}>
      It is right as it is
    </Button>
  )
  return (
    <>
      {stale && <Notice tone="warn" title={stale} actions={canEdit && keep} />}
      {unaskedCriteria(plan)
        .slice(0, MOST_SHOWN)
        .map(({ unit, criterion }) => (
          <Unasked key={criterion.id} unit={unit} criterion={criterion} />
        ))}
      {uncovered.slice(0, MOST_SHOWN).map((success) => (
        <Uncovered key={success.id} success={success} units={plan.design?.units ?? []} />
      ))}
      {uncovered.length > MOST_SHOWN && (
        <Notice
          tone="warn"
          title={`No unit delivers ${countOf(uncovered.length - MOST_SHOWN, 'further success criterion', 'further success criteria')}.`}
        />
      )}
    </>
  )
}
