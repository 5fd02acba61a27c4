import { ChevronDown, ChevronRight, CircleX, Trash2 } from 'lucide-react'
import { Fragment, useState, type ReactNode } from 'react'
import { CommentButton } from '@/components/comments/comment-button'
import { DriftNotice } from '@/components/drift/drift-notice'
import { faultOf } from '@/components/evidence/wording'
import { StaleMentions } from '@/components/plan/coherence'
import { InlineSelect } from '@/components/plan/fields/inline-select'
import { CriterionList, LineList } from '@/components/plan/fields/line-lists'
import { PathInput } from '@/components/plan/fields/path-input'
import { RowList } from '@/components/plan/fields/row-list'
import { TextField } from '@/components/plan/fields/text-field'
import { UnitPicker } from '@/components/plan/fields/unit-picker'
import { useField } from '@/components/plan/fields/use-field'
import { usePlan } from '@/components/plan/plan-context'
import { usePlace } from '@/components/plan/use-place'
import { Badge } from '@/components/ui/badge'
import { IconButton } from '@/components/ui/button'
import { ConfirmDialog } from '@/components/ui/confirm-dialog'
import { useRead } from '@/lib/client/use-read'
import {
  FILE_INTENTS,
  STAGE_LABELS,
  unitLabel,
  type ByUnitField,
  type Stage,
  type Unit,
  type UnitFile,
} from '@/lib/engine/artifacts/design'
import type { Claim } from '@/lib/engine/gates/evidence'
import { capitalised, countOf } from '@/lib/text/wording'
import { FindingsBadge, UnitFindings } from './design-findings'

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

function RefutedMark({ claim }: { claim: Claim | undefined }): ReactNode {
  return (
    claim && (
      <Badge tone="bad" icon={CircleX} title={claim.reason} className="mt-1 self-start">
        <span className="max-sm:sr-only">{faultOf(claim)}</span>
      </Badge>
    )
  )
}

function UnitBody({ unit, refuted }: { unit: Unit; refuted: Claim[] }): ReactNode {
  const stage = useField<Stage>(`unit.${unit.id}.stage`)
  const dependsOn = useField<string[]>(`unit.${unit.id}.dependsOn`)
  const files = useField<UnitFile[]>(`unit.${unit.id}.files`)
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
        <RowList bound={files} noun="file" blank={(): UnitFile => ({ path: '', intent: 'modify' })}>
          {(file, { name, change }) => (
            <>
              <InlineSelect
                label={`Intent of ${name}`}
                className="-ml-2"
                value={file.intent}
                options={FILE_INTENTS}
                nameOf={capitalised}
                onChange={(intent) => change({ ...file, intent })}
              />
              <PathInput label={`Path of ${name}`} value={file.path} onChange={(path) => change({ ...file, path })} />
              <RefutedMark claim={refuted.find(({ path, intent }) => path === file.path && intent === file.intent)} />
            </>
          )}
        </RowList>
        <UnitFindings unit={unit} />
      </Part>
    ),
    criteria: (
      <Part name="Criteria">
        <CriterionList field={`unit.${unit.id}.criteria`} />
      </Part>
    ),
    scenarios: (
      <Part name="Scenarios">
        <LineList field={`unit.${unit.id}.scenarios`} noun="scenario" placeholder="name: input -> outcome" />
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
  startsOpen,
  takesFocus,
}: {
  unit: Unit
  startsOpen: boolean
  takesFocus: boolean
}): ReactNode {
  const { plan, canEdit, send } = usePlan()
  const { isAsked, ref } = usePlace<HTMLLIElement>(`unit.${unit.id}`)
  const [startedOpen] = useState(startsOpen || unit.name === '')
  const [chosen, setOpen] = useState<boolean | null>(null)
  const open = chosen ?? (startedOpen || isAsked)
  const [removing, setRemoving] = useState(false)
  const label = unitLabel(unit)
  const refuted = useRefutedClaims(unit)
  const drifted =
    plan.status === 'open' ? plan.citations.filter(({ unitId, drift }) => unitId === unit.id && drift) : []
  return (
    <li ref={ref} className="scroll-mt-4 rounded-lg">
      <div role="group" aria-label={`Unit ${label}`} className="rounded-lg border">
        <div className="flex items-center gap-1 p-1.5">
          <IconButton
            label={`${open ? 'Fold' : 'Unfold'} ${label}`}
            aria-expanded={open}
            icon={open ? ChevronDown : ChevronRight}
            onClick={() => setOpen(!open)}
          />
          <span className="font-mono text-xs text-muted">{label}</span>
          <TextField
            field={`unit.${unit.id}.name`}
            label="Name"
            placeholder="Name it, starting with a verb"
            oneLine
            autoFocus={takesFocus}
            className="font-medium"
          />
          {drifted.length > 0 && <Badge tone="warn">Code changed</Badge>}
          {!open && <FindingsBadge unit={unit} />}
          {!open && refuted.length > 0 && (
            <Badge tone="bad" icon={CircleX}>
              {countOf(refuted.length, 'wrong path')}
            </Badge>
          )}
          {!open && (
            <span className="hidden shrink-0 text-xs text-muted sm:inline">
              {countOf(unit.files.length, 'file')} · {countOf(unit.criteria.length, 'criterion', 'criteria')}
            </span>
          )}
          <CommentButton subject={{ kind: 'unit', id: unit.id }} name={label} />
          {canEdit && <IconButton label={`Remove ${label}`} icon={Trash2} onClick={() => setRemoving(true)} />}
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
      {removing && (
        <ConfirmDialog
          title={`Remove ${label}?`}
          description="Its files and criteria go with it. Units that depend on it take over its dependencies, and all keep their numbers."
          confirmLabel="Remove the unit"
          onConfirm={() => void send({ type: 'removeUnit', unitId: unit.id })}
          onClose={() => setRemoving(false)}
        />
      )}
    </li>
  )
}
