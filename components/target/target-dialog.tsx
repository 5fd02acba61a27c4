import { useState, type ReactNode } from 'react'
import { FormDialog } from '@/components/ui/form-dialog'
import { isBlank } from '@/lib/engine/limits'
import { targetBranchOf, type Target } from '@/lib/engine/target/target'
import { BranchField } from './branch-field'
import { FoldersField, type FoldersDraft } from './folders-field'

interface Props {
  repository: { id: string; name: string; branch: string }
  target: Target
  /** What saving leads to. */
  description: string
  progress: { isPending: boolean; error: Error | null }
  onSubmit: (wanted: Required<Target>) => void
  onClose: () => void
}

export function TargetDialog({ repository, target, description, progress, onSubmit, onClose }: Props): ReactNode {
  const [targetBranch, setTargetBranch] = useState(targetBranchOf(target, repository))
  const [draft, setDraft] = useState<FoldersDraft>({ folders: target.folders ?? [], typed: '' })
  return (
    <FormDialog
      title={`Branch and folders in ${repository.name}`}
      description={description}
      submitLabel="Save"
      busy={progress.isPending}
      error={progress.error?.message}
      onSubmit={() =>
        onSubmit({ targetBranch, folders: [...draft.folders, ...(isBlank(draft.typed) ? [] : [draft.typed])] })
      }
      onClose={onClose}
    >
      <BranchField repository={repository} value={targetBranch} onChange={setTargetBranch} />
      <FoldersField repositoryId={repository.id} targetBranch={targetBranch} value={draft} onChange={setDraft} />
    </FormDialog>
  )
}
