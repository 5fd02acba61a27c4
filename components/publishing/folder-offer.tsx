import type { ReactNode } from 'react'
import { answerFolderOfferAction } from '@/app/w/[workspace]/plans/actions'
import { usePlan } from '@/components/plan/plan-context'
import { Button } from '@/components/ui/button'
import { Notice } from '@/components/ui/notice'
import { TOAST_ON_ERROR, useAction } from '@/lib/client/use-action'
import { useRead } from '@/lib/client/use-read'

export function FolderOffer(): ReactNode {
  const { repositoryId, repository, isMember } = usePlan()
  const offer = useRead('folderOffer', { repositoryId }, { enabled: isMember }).data
  const answering = useAction(answerFolderOfferAction)
  if (!offer?.isOpen) return null
  const answer = (accepted: boolean): void => answering.mutate({ repositoryId, accepted }, TOAST_ON_ERROR)
  const actions = (
    <>
      <Button size="sm" disabled={answering.isPending} onClick={() => answer(true)}>
        Add them
      </Button>
      <Button size="sm" variant="ghost" disabled={answering.isPending} onClick={() => answer(false)}>
        No thanks
      </Button>
    </>
  )
  return (
    <Notice actions={actions}>
      {repository.name} has no plans index. The next publish can add docs/plans, docs/tasks and docs/learn with their
      indexes, for agents to find.
    </Notice>
  )
}
