import { parseAsBoolean, useQueryState } from 'nuqs'
import type { ReactNode } from 'react'
import { setPlanTargetAction } from '@/app/w/[workspace]/plans/actions'
import { usePlan } from '@/components/plan/plan-context'
import { usePaletteCommands } from '@/components/shell/palette-commands'
import { Button } from '@/components/ui/button'
import { Notice } from '@/components/ui/notice'
import { useAction } from '@/lib/client/use-action'
import { targetBranchOf } from '@/lib/engine/target/target'
import { TargetDialog } from './target-dialog'
import { TargetLabel } from './target-label'

function useTargetDialog(): [boolean, (isOpen: boolean) => void] {
  const [isOpen, setOpen] = useQueryState('target', parseAsBoolean.withDefault(false))
  return [isOpen, (wanted) => void setOpen(wanted)]
}

function ChangeTarget({ onClose }: { onClose: () => void }): ReactNode {
  const { plan, repository } = usePlan()
  const change = useAction(setPlanTargetAction)
  const redone = plan.pace === 'speed' ? 'Drafts that nobody has edited are made again.' : 'What is written stays.'
  return (
    <TargetDialog
      repository={repository}
      target={plan}
      description={`After a change, the plan’s checks must run again, and any sign-off must be given again. ${redone}`}
      progress={change}
      onSubmit={(wanted) => change.mutate({ planId: plan.id, ...wanted }, { onSuccess: onClose })}
      onClose={onClose}
    />
  )
}

/** The plan's branch and folders, which open the dialog that changes them. */
export function PlanTarget(): ReactNode {
  const { plan, repository, canEdit } = usePlan()
  const [isOpen, show] = useTargetDialog()
  usePaletteCommands(() =>
    canEdit ? [{ id: 'target', label: 'Change the branch or folders', run: () => show(true) }] : [],
  )
  const label = (
    <>
      <span className="sr-only">Branch and folders:</span>
      <TargetLabel branch={targetBranchOf(plan, repository)} folders={plan.folders} />
    </>
  )
  return (
    <>
      {canEdit ? (
        <Button variant="ghost" size="sm" className="max-w-full min-w-0" onClick={() => show(true)}>
          {label}
        </Button>
      ) : (
        <span className="flex max-w-full min-w-0 px-2 text-muted">{label}</span>
      )}
      {isOpen && canEdit && <ChangeTarget onClose={() => show(false)} />}
    </>
  )
}

export function TargetGoneNotice(): ReactNode {
  const { plan, repository, targetHead, canEdit } = usePlan()
  const [, show] = useTargetDialog()
  if (plan.status !== 'open' || plan.targetBranch !== targetHead.branch || targetHead.commit !== null) return null
  return (
    <Notice
      tone="bad"
      title={`The target branch ${targetHead.branch} is no longer in ${repository.name}`}
      actions={
        canEdit && (
          <Button size="sm" onClick={() => show(true)}>
            Choose another branch
          </Button>
        )
      }
    >
      Nothing is lost, but the plan cannot be checked or published, and its commits are not followed. Choose another
      branch, or push that one again.
    </Notice>
  )
}
