'use client'

import { useState, type ReactNode } from 'react'
import { changeBranchAction } from '@/app/w/[workspace]/settings/repositories/actions'
import { Button } from '@/components/ui/button'
import { Dialog, DialogActions } from '@/components/ui/dialog'
import { Field, Select } from '@/components/ui/field'
import { Skeleton } from '@/components/ui/loading'
import { Notice } from '@/components/ui/notice'
import { useAction } from '@/lib/client/use-action'
import { useRead } from '@/lib/client/use-read'
import type { Repository } from './repository'

export function BranchDialog({ repository, onClose }: { repository: Repository; onClose: () => void }): ReactNode {
  const repositoryId = repository.id
  const { data: branches, error, isPending } = useRead('branches', { repositoryId }, { staleTime: 0 })
  const [chosen, setChosen] = useState(repository.branch)
  const change = useAction(changeBranchAction)
  const branch = branches?.includes(chosen) ? chosen : branches?.[0]
  return (
    <Dialog
      title="Change the branch"
      description="Open plans move with it, unless they target a branch of their own, and any code they rely on that differs there is marked."
      onClose={onClose}
    >
      {isPending && <Skeleton label="Asking for the branches" rows={2} />}
      {error && <Notice tone="bad">{error.message}</Notice>}
      {branches?.length === 0 && <Notice>This repository has no branches yet. Push a first commit.</Notice>}
      {branch !== undefined && (
        <Field label="Branch" error={change.error?.message}>
          {(control) => (
            <Select {...control} className="w-full" value={branch} onChange={(event) => setChosen(event.target.value)}>
              {branches?.map((name) => (
                <option key={name}>{name}</option>
              ))}
            </Select>
          )}
        </Field>
      )}
      <DialogActions>
        <Button onClick={onClose}>Cancel</Button>
        <Button
          variant="primary"
          busy={change.isPending}
          disabled={branch === undefined || branch === repository.branch}
          onClick={() => change.mutate({ repositoryId, branch: branch ?? chosen }, { onSuccess: onClose })}
        >
          Change branch
        </Button>
      </DialogActions>
    </Dialog>
  )
}
