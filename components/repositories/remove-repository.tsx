'use client'

import { useState, type ReactNode } from 'react'
import { removeRepositoryAction } from '@/app/w/[workspace]/settings/repositories/actions'
import { Button } from '@/components/ui/button'
import { ConfirmDialog } from '@/components/ui/confirm-dialog'
import { SettingRow, SettingRows } from '@/components/ui/setting-row'
import { useAction } from '@/lib/client/use-action'
import type { Repository } from './repository'

const EFFECT = 'Groundplan forgets its copy and any credential. The repository itself is not touched.'

export function RemoveRepository({ repository: { id, name, hasPlans } }: { repository: Repository }): ReactNode {
  const [isAsking, setAsking] = useState(false)
  const remove = useAction(removeRepositoryAction)
  return (
    <>
      <SettingRows>
        <SettingRow
          title="Remove this repository"
          detail={hasPlans ? 'It has plans, and can be removed once it has none.' : EFFECT}
        >
          <Button size="sm" variant="danger" disabled={hasPlans} onClick={() => setAsking(true)}>
            Remove
          </Button>
        </SettingRow>
      </SettingRows>
      {isAsking && (
        <ConfirmDialog
          title={`Remove ${name}?`}
          description={EFFECT}
          confirmLabel="Remove"
          progress={remove}
          onConfirm={() => remove.mutate({ repositoryId: id })}
          onClose={() => setAsking(false)}
        />
      )}
    </>
  )
}
