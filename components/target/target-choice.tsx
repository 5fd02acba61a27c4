import { ChevronDown } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { checkTargetAction } from '@/app/w/[workspace]/plans/actions'
import { Button } from '@/components/ui/button'
import { useAction } from '@/lib/client/use-action'
import { useKeptText } from '@/lib/client/use-kept-text'
import { targetBranchOf, targetOf, type Target } from '@/lib/engine/target/target'
import { TargetDialog } from './target-dialog'
import { TargetLabel } from './target-label'

/** A form's target, kept with its text through a reload. Each repository has its own. */
export function useChosenTarget(form: string, repositoryId: string | undefined): [Target, (target: Target) => void] {
  const [targetBranch, setBranch] = useKeptText(`choice:${repositoryId}:${form}-branch`)
  const [folders, setFolders] = useKeptText(`choice:${repositoryId}:${form}-folders`)
  return [
    targetOf({ targetBranch, folders: folders.split('\n').filter(Boolean) }),
    (target) => {
      setBranch(target.targetBranch ?? '')
      setFolders(target.folders?.join('\n') ?? '')
    },
  ]
}

/** Says where a plan that is yet to be made will go, and lets that be changed. */
export function TargetChoice({
  repository,
  value,
  onChange,
}: {
  repository: { id: string; name: string; branch: string }
  value: Target
  onChange: (target: Target) => void
}): ReactNode {
  const [isOpen, setOpen] = useState(false)
  const check = useAction(checkTargetAction)
  function close(): void {
    setOpen(false)
    check.reset()
  }
  function choose(target: Target): void {
    onChange(target)
    close()
  }
  return (
    <>
      <Button variant="ghost" className="max-w-64 min-w-0" onClick={() => setOpen(true)}>
        <span className="sr-only">Branch and folders:</span>
        <TargetLabel branch={targetBranchOf(value, repository)} folders={value.folders} />
        <ChevronDown aria-hidden className="size-3.5 shrink-0" />
      </Button>
      {isOpen && (
        <TargetDialog
          repository={repository}
          target={value}
          description="Both can be changed later."
          progress={check}
          onSubmit={(wanted) => check.mutate({ repositoryId: repository.id, ...wanted }, { onSuccess: choose })}
          onClose={close}
        />
      )}
    </>
  )
}
