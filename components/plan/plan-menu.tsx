import { Archive, Ban, CircleCheck, Ellipsis, RotateCcw, Trash2, Undo2 } from 'lucide-react'
import { useRouter } from 'next/navigation'
import { useState, type ReactNode } from 'react'
import { deletePlanAction } from '@/app/w/[workspace]/plans/actions'
import { useWorkspace } from '@/components/shell/use-workspace'
import { IconButton } from '@/components/ui/button'
import { ConfirmDialog } from '@/components/ui/confirm-dialog'
import { Menu, MenuCheckbox, MenuItem, MenuLabel, MenuSeparator } from '@/components/ui/menu'
import { ReasonDialog } from '@/components/ui/reason-dialog'
import { paths } from '@/lib/client/paths'
import { useAction } from '@/lib/client/use-action'
import { INTERACTION_MODES, PHASE_NAMES, type InteractionMode } from '@/lib/engine/plan/plan'
import { roleAllows } from '@/lib/engine/roles'
import { useField } from './fields/use-field'
import { MODE_NAMES } from './mode-names'
import { usePlan } from './plan-context'
import { useRevisit } from './use-revisit'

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
      description="Its artifacts, evidence and tasks are gone for good. The audit log keeps its entries."
      confirmLabel="Delete the plan"
      progress={deletion}
      onConfirm={() => deletion.mutate({ planId: plan.id })}
      onClose={onClose}
    />
  )
}

export function PlanMenu(): ReactNode {
  const { plan, canEdit, send } = usePlan()
  const { role } = useWorkspace()
  const mode = useField<InteractionMode>('plan.mode')
  const { phases, revisit } = useRevisit()
  const [dialog, setDialog] = useState<'abandon' | 'delete' | null>(null)
  const close = (): void => setDialog(null)
  return (
    <>
      <Menu trigger={<IconButton label="Plan actions" icon={Ellipsis} />}>
        {canEdit ? (
          <>
            {phases.map((phase) => (
              <MenuItem key={phase} icon={Undo2} onSelect={() => revisit(phase)}>
                Revisit {PHASE_NAMES[phase]}
              </MenuItem>
            ))}
            <MenuLabel>Pausing</MenuLabel>
            {INTERACTION_MODES.map((each) => (
              <MenuCheckbox key={each} checked={each === mode.value} onSelect={() => mode.choose(each)}>
                {MODE_NAMES[each]}
              </MenuCheckbox>
            ))}
            <MenuSeparator />
            {plan.phase === 'complete' && (
              <MenuItem icon={CircleCheck} onSelect={() => void send({ type: 'end', as: 'done' })}>
                Mark as done
              </MenuItem>
            )}
            <MenuItem icon={Archive} onSelect={() => void send({ type: 'end', as: 'archived' })}>
              Archive
            </MenuItem>
            <MenuItem icon={Ban} onSelect={() => setDialog('abandon')}>
              Abandon…
            </MenuItem>
          </>
        ) : (
          <MenuItem icon={RotateCcw} onSelect={() => void send({ type: 'reopen' })}>
            Reopen
          </MenuItem>
        )}
        {roleAllows(role, 'admin') && (
          <MenuItem icon={Trash2} onSelect={() => setDialog('delete')}>
            Delete…
          </MenuItem>
        )}
      </Menu>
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
