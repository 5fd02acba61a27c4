import {
  Archive,
  Ban,
  CircleCheck,
  Download,
  Ellipsis,
  History,
  RotateCcw,
  ScrollText,
  SkipForward,
  Trash2,
  Undo2,
  type LucideIcon,
} from 'lucide-react'
import { useRouter } from 'next/navigation'
import { useQueryState } from 'nuqs'
import { useState, type ReactNode } from 'react'
import { deletePlanAction } from '@/app/w/[workspace]/plans/actions'
import { historyLink } from '@/components/history/history-link'
import { useField } from '@/components/plan/fields/use-field'
import { usePaletteCommands, type PaletteCommand } from '@/components/shell/palette-commands'
import { useWorkspace } from '@/components/shell/use-workspace'
import { IconButton } from '@/components/ui/button'
import { useMarkDone } from '@/components/tasks/use-mark-done'
import { ConfirmDialog } from '@/components/ui/confirm-dialog'
import { Menu, MenuCheckbox, MenuItem, MenuLabel, MenuSeparator } from '@/components/ui/menu'
import { ReasonDialog } from '@/components/ui/reason-dialog'
import { paths } from '@/lib/client/paths'
import { useAction } from '@/lib/client/use-action'
import { enforcementOf, GATE_RULES } from '@/lib/engine/gates/gate'
import { nextStep } from '@/lib/engine/plan/next-step'
import { PHASE_NAMES, PHASES } from '@/lib/engine/plan/phases'
import { INTERACTION_MODES, type InteractionMode } from '@/lib/engine/plan/plan'
import { roleAllows } from '@/lib/engine/roles'
import { MODE_NAMES } from './mode-names'
import { usePlan } from './plan-context'
import { useRevisit } from './use-revisit'
import { useViewLink } from './use-view-link'
import { hasContent, VIEW_OF_PHASE, type PlanView } from './views'

interface PlanLink {
  id: 'download' | 'history' | 'audit'
  label: string
  icon: LucideIcon
  run: () => void
}

/** What any reader of a plan can do, from its menu or the palette. */
function usePlanLinks(): PlanLink[] {
  const { plan, workspace } = usePlan()
  const router = useRouter()
  const download = (): void =>
    Object.assign(document.createElement('a'), { href: `/api/plans/${plan.id}/files`, download: '' }).click()
  return [
    { id: 'download', label: 'Download the files', icon: Download, run: download },
    {
      id: 'history',
      label: 'Compare versions',
      icon: History,
      run: () => router.push(historyLink(workspace, plan.key)),
    },
    {
      id: 'audit',
      label: 'Show in the audit log',
      icon: ScrollText,
      run: () => router.push(`${paths.audit(workspace)}?plan=${plan.key}`),
    },
  ]
}

const VIEW_NAMES: Record<PlanView, string> = {
  scope: 'the Scope',
  research: 'the Research',
  design: 'the Design',
  plan: 'the Plan',
  tasks: 'the tasks',
  evidence: 'the evidence',
  interview: 'the interview',
  engineering: 'engineering mode',
}

/** A command for each screen of the plan that has something to show. */
function useScreenCommands(): PaletteCommand[] {
  const { plan } = usePlan()
  const router = useRouter()
  const linkTo = useViewLink()
  const views = PHASES.filter((phase) => hasContent(plan, phase)).map((phase) => VIEW_OF_PHASE[phase])
  views.push('evidence')
  if (plan.interview) views.push('interview')
  if (plan.engineering) views.push('engineering')
  return views.map((view) => ({ id: view, label: `Open ${VIEW_NAMES[view]}`, run: () => router.push(linkTo(view)) }))
}

function DeleteDialog({ onClose }: { onClose: () => void }): ReactNode {
  const { plan, workspace } = usePlan()
  const router = useRouter()
  const deletion = useAction(async (input: { planId: string }) => {
    const result = await deletePlanAction(input)
    if (result.ok) router.replace(paths.board(workspace))
    return result
  })
  return (
    <ConfirmDialog
      title={`Delete ${plan.key}?`}
      description="Its text, evidence and tasks are gone for good. The audit log keeps its entries."
      confirmLabel="Delete the plan"
      progress={deletion}
      onConfirm={() => deletion.mutate({ planId: plan.id })}
      onClose={onClose}
    />
  )
}

function Items({ actions }: { actions: { label: string; icon: LucideIcon; run: () => void }[] }): ReactNode {
  return actions.map(({ label, icon, run }) => (
    <MenuItem key={label} icon={icon} onSelect={run}>
      {label}
    </MenuItem>
  ))
}

/** Kept out of the way: the bar offers a skip only once a check holds the plan up. */
function SkipItem(): ReactNode {
  const { plan, rules, send } = usePlan()
  const next = nextStep(plan, rules.policy)
  const gate = 'gate' in next ? next.gate : null
  if (!gate || enforcementOf(gate, rules.policy) === 'mandatory') return null
  return (
    <MenuItem icon={SkipForward} onSelect={() => void send({ type: 'skipGate', gate })}>
      Skip the {GATE_RULES[gate].name}
    </MenuItem>
  )
}

export function PlanMenu(): ReactNode {
  const [, showThread] = useQueryState('thread')
  const { plan, isMember, canEdit, send } = usePlan()
  const { role } = useWorkspace()
  const mode = useField<InteractionMode>('plan.mode')
  const { phases, revisit } = useRevisit()
  const [dialog, setDialog] = useState<'abandon' | 'delete' | null>(null)
  const close = (): void => setDialog(null)
  const [markDone, doneDialog] = useMarkDone()
  const links = usePlanLinks()
  const screens = useScreenCommands()
  const endings = [
    canEdit && plan.phase === 'complete' && { label: 'Mark as done', icon: CircleCheck, run: markDone },
    canEdit && { label: 'Archive', icon: Archive, run: () => void send({ type: 'end', as: 'archived' }) },
    canEdit && { label: 'Abandon…', icon: Ban, run: () => setDialog('abandon') },
    isMember && !canEdit && { label: 'Reopen', icon: RotateCcw, run: () => void send({ type: 'reopen' }) },
    roleAllows(role, 'admin') && { label: 'Delete…', icon: Trash2, run: () => setDialog('delete') },
  ].filter((ending) => ending !== false)
  usePaletteCommands(() => [
    { id: 'comments', label: 'Show the comments', run: () => void showThread('all') },
    ...screens,
    // The reviews offer the history themselves.
    ...links.filter(({ id }) => id !== 'history'),
  ])
  return (
    <>
      <Menu trigger={<IconButton label="Plan actions" icon={Ellipsis} />}>
        <Items actions={links} />
        {canEdit && (
          <>
            <MenuSeparator />
            {phases.map((phase) => (
              <MenuItem key={phase} icon={Undo2} onSelect={() => revisit(phase)}>
                Go back to {PHASE_NAMES[phase]}
              </MenuItem>
            ))}
            <SkipItem />
            <MenuLabel>Pausing</MenuLabel>
            {INTERACTION_MODES.map((each) => (
              <MenuCheckbox key={each} checked={each === mode.value} onSelect={() => mode.choose(each)}>
                {MODE_NAMES[each]}
              </MenuCheckbox>
            ))}
          </>
        )}
        {endings.length > 0 && <MenuSeparator />}
        <Items actions={endings} />
      </Menu>
      {doneDialog}
      {dialog === 'delete' && <DeleteDialog onClose={close} />}
      {dialog === 'abandon' && (
        <ReasonDialog
          title="Abandon this plan"
          description="Nothing is deleted, and it can be reopened."
          submitLabel="Abandon"
          onSubmit={(reason) => send({ type: 'end', as: 'abandoned', reason }, { quiet: true })}
          onClose={close}
        />
      )}
    </>
  )
}
