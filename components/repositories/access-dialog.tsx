'use client'

import { useState, type ReactNode } from 'react'
import { changeAccessAction } from '@/app/w/[workspace]/settings/repositories/actions'
import { Button } from '@/components/ui/button'
import { FormDialog } from '@/components/ui/form-dialog'
import { useAction } from '@/lib/client/use-action'
import { credentialOf, newAccessDraft } from './access-draft'
import { AccessFields } from './access-fields'
import type { Repository } from './repository'

export function AccessDialog({
  repository,
  hasCredential,
  onClose,
}: {
  repository: Repository
  hasCredential: boolean
  onClose: () => void
}): ReactNode {
  const [draft, setDraft] = useState(() => newAccessDraft(repository.location))
  const change = useAction(changeAccessAction)
  const save = (credential: ReturnType<typeof credentialOf>): void =>
    change.mutate({ repositoryId: repository.id, location: draft.location, credential }, { onSuccess: onClose })
  return (
    <FormDialog
      title="Change the address or credential"
      description="It is tried first, and saved only if it works."
      onClose={onClose}
      submitLabel="Save"
      busy={change.isPending}
      otherAction={
        hasCredential &&
        repository.kind === 'https' && (
          <Button variant="ghost" className="mr-auto" disabled={change.isPending} onClick={() => save(null)}>
            Save without a token
          </Button>
        )
      }
      onSubmit={() => save(credentialOf(draft))}
    >
      <AccessFields
        draft={draft}
        onChange={(changed) => setDraft((current) => ({ ...current, ...changed }))}
        refusal={change.error?.refusal}
        tokenHint={hasCredential ? 'Leave it empty to keep the saved one, on the same host.' : undefined}
      />
    </FormDialog>
  )
}
