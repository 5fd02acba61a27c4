import { clsx } from 'clsx'
import { ChevronDown, ChevronRight, CircleX } from 'lucide-react'
import { Fragment, use, useState, type ReactNode } from 'react'
import { CommentButton } from '@/components/comments/comment-button'
import { DriftNotice } from '@/components/drift/drift-notice'
import { StaleMentions } from '@/components/plan/coherence'
import { DragHandle, onMoveKeys, useDropPlace, type Movable } from '@/components/plan/fields/dragging'
import { InlineSelect } from '@/components/plan/fields/inline-select'
import { CriterionList, LineList } from '@/components/plan/fields/line-lists'
import { MoveContext, rowAddress } from '@/components/plan/fields/movable-row'
import { TextField } from '@/components/plan/fields/text-field'
import { UnitPicker } from '@/components/plan/fields/unit-picker'
import { useField } from '@/components/plan/fields/use-field'
import { usePlan } from '@/components/plan/plan-context'
import { usePlace } from '@/components/plan/use-place'
import { Badge } from '@/components/ui/badge'
import { IconButton } from '@/components/ui/button'
import { useRead } from '@/lib/client/use-read'
import { STAGE_LABELS, unitLabel, type ByUnitField, type Stage, type Unit } from '@/lib/engine/artifacts/design'
import type { Claim } from '@/lib/engine/gates/evidence'
import { isBlank } from '@/lib/engine/limits'
import { criteriaOf } from '@/lib/engine/tasks/unit-rows'
import { countOf } from '@/lib/text/wording'
import { FindingsBadge, UnitFindings } from './design-findings'
import { UnitFiles } from './unit-files'
import { UnitMenu } from './unit-menu'

/** What the latest check of the design refuted, and the unit still claims. */
function useRefutedClaims(unit: Unit): Claim[] {
  const { plan } = usePlan()
  const [latest] = [plan.gates.develop, plan.gates.deliver]
    .flatMap(({ last }) => last ?? [])
    .sort((a, b) => b.finishedAt.localeCompare(a.finishedAt))
  const { data } = useRead(
    'evidence',
    { planId: plan.id, runId: latest?.runId ?? '' },
    { staleTime: 'static', enabled: Boolean(latest?.refutedClaims) },
  )
  return (data?.claims ?? []).filter(
    ({ status, unitId, path, intent }) =>
      status === 'refuted' &&
      unitId === unit.id &&
      unit.files.some((file) => file.path === path && file.intent === intent),
  )
}

function Part({ name, children }: { name: string; children: ReactNode }): ReactNode {
  return (
    <div className="gap-2 @lg:flex">
      <p className="w-20 shrink-0 pt-1.5 text-xs font-medium text-muted">{name}</p>
      <div className="min-w-0 flex-1">{children}</div>
    </div>
  )
}

function UnitBody({ unit, refuted }: { unit: Unit; refuted: Claim[] }): ReactNode {
  const stage = useField<Stage>(`unit.${unit.id}.stage`)
  const dependsOn = useField<string[]>(`unit.${unit.id}.dependsOn`)
  const parts: ByUnitField<ReactNode, 'name' | 'dependsOn'> = {
    goal: (
      <Part name="Goal">
        <TextField
          field={`unit.${unit.id}.goal`}
          label="Goal"
          placeholder="What is true once this unit is done?"
          className="-ml-2"
        />
      </Part>
    ),
    stage: (
      <Part name="Order">
        <div className="-ml-2 flex flex-wrap items-center gap-1">
          <InlineSelect<Stage>
            label="Kind of work"
            value={stage.value}
            options={[1, 2, 3]}
            nameOf={(each) => STAGE_LABELS[each]}
            onChange={stage.choose}
          />
          <UnitPicker label="Depends on" chosen={dependsOn.value} except={unit.id} onChange={dependsOn.choose} />
        </div>
      </Part>
    ),
    files: (
      <Part name="Files">
        <UnitFiles unit={unit} refuted={refuted} />
        <UnitFindings unit={unit} />
      </Part>
    ),
    criteria: (
      <Part name="Criteria">
        <CriterionList field={`unit.${unit.id}.criteria`} unit={unit} />
      </Part>
    ),
    scenarios: (
      <Part name="Scenarios">
        <LineList
          field={`unit.${unit.id}.scenarios`}
          unit={unit}
          noun="scenario"
          placeholder="name: input -> outcome"
        />
      </Part>
    ),
  }
  return (
    <div className="@container space-y-1.5 border-t px-3 py-2">
      {Object.entries(parts).map(([field, part]) => (
        <Fragment key={field}>{part}</Fragment>
      ))}
    </div>
  )
}

export function UnitCard({
  unit,
  index,
  startsOpen,
  chosenOpen,
  takesFocus,
  onOpen,
  onGone,
}: {
  unit: Unit
  index: number
  startsOpen: boolean
  /** Undefined until it is folded or unfolded. */
  chosenOpen: boolean | undefined
  takesFocus: boolean
  onOpen: (open: boolean) => void
  onGone: (heir: Unit | undefined) => void
}): ReactNode {
  const { plan, canEdit, send } = usePlan()
  const { isAsked, ref } = usePlace<HTMLLIElement>(`unit.${unit.id}`)
  const [startedOpen] = useState(startsOpen || unit.name === '')
  const open = chosenOpen ?? (startedOpen || isAsked)
  const ids = plan.design?.units.map(({ id }) => id) ?? []
  const text = `${unitLabel(unit)} ${unit.name}`
  const own: Movable = { kind: 'unit', unitId: unit.id, key: unit.id, index, next: ids[index + 1] ?? null, text }
  const { ref: dropRef, mark } = useDropPlace(own)
  const move = use(MoveContext)
  const stepBy = (by: -1 | 1): (() => void) | null =>
    ids[index + by] === undefined ? null : () => move(own, unit.id, ids[by < 0 ? index - 1 : index + 2] ?? null, true)
  const counts = [
    countOf(unit.files.filter(({ path }) => !isBlank(path)).length, 'file'),
    countOf(criteriaOf(unit).length, 'criterion', 'criteria'),
  ]
  const label = unitLabel(unit)
  const refuted = useRefutedClaims(unit)
  const drifted =
    plan.status === 'open' ? plan.citations.filter(({ unitId, drift }) => unitId === unit.id && drift) : []
  return (
    <li ref={ref} className="scroll-mt-4 rounded-lg">
      <div
        role="group"
        aria-label={`Unit ${label}`}
        ref={dropRef}
        className={clsx('group/unit relative rounded-lg border', mark)}
      >
        <div
          data-row={rowAddress(own)}
          className="flex flex-wrap items-center gap-1 p-1.5"
          onKeyDown={canEdit ? onMoveKeys((by) => stepBy(by)?.()) : undefined}
        >
          {canEdit && ids.length > 1 && (
            <DragHandle
              of={own}
              className="absolute top-1.5 -left-5 group-hover/unit:opacity-100 max-sm:hidden pointer-fine:opacity-0"
            />
          )}
          <IconButton
            label={`${open ? 'Fold' : 'Unfold'} ${label}`}
            aria-expanded={open}
            icon={open ? ChevronDown : ChevronRight}
            onClick={() => onOpen(!open)}
          />
          <span className="font-mono text-xs text-muted">{label}</span>
          <div className="min-w-0 flex-1 basis-36 sm:basis-56">
            <TextField
              field={`unit.${unit.id}.name`}
              label="Name"
              placeholder="Name it, starting with a verb"
              oneLine
              autoFocus={takesFocus}
              className="font-medium"
            />
          </div>
          <div className="ml-auto flex flex-wrap items-center justify-end gap-1">
            {drifted.length > 0 && <Badge tone="warn">Code changed</Badge>}
            {!open && <FindingsBadge unit={unit} />}
            {!open && refuted.length > 0 && (
              <Badge tone="bad" icon={CircleX}>
                {countOf(refuted.length, 'wrong path')}
              </Badge>
            )}
            {!open && <span className="hidden shrink-0 text-xs text-muted sm:inline">{counts.join(' · ')}</span>}
            <CommentButton subject={{ kind: 'unit', id: unit.id }} name={label} />
            {canEdit && <UnitMenu unit={unit} up={stepBy(-1)} down={stepBy(1)} onGone={onGone} />}
          </div>
        </div>
        <StaleMentions place={`unit.${unit.id}`} className="mx-3 mb-3" />
        {open && drifted.length > 0 && (
          <div className="px-3 pb-3">
            <DriftNotice
              citations={drifted}
              onConfirm={canEdit ? (citationId) => void send({ type: 'confirmCitation', citationId }) : undefined}
            />
          </div>
        )}
        {open && <UnitBody unit={unit} refuted={refuted} />}
      </div>
    </li>
  )
}
