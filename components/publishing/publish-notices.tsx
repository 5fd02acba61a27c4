import type { ReactNode } from 'react'
import { usePlan } from '@/components/plan/plan-context'
import { Button } from '@/components/ui/button'
import { Notice } from '@/components/ui/notice'
import { countOf } from '@/lib/engine/assessment/wording'
import { FolderOffer } from './folder-offer'
import { showPublishing, usePublishing } from './use-publishing'

/** What the plan's screen says of publishing while the drawer is shut. */
export function PublishNotices(): ReactNode {
  const { plan } = usePlan()
  const { conflicts, proposals } = usePublishing()
  const { failure } = plan.publishing
  const look = (words: string): ReactNode => (
    <Button size="sm" onClick={() => showPublishing(true)}>
      {words}
    </Button>
  )
  if (conflicts + proposals > 0) {
    const counts = [conflicts > 0 && countOf(conflicts, 'conflict'), proposals > 0 && countOf(proposals, 'proposal')]
    return (
      <Notice tone={conflicts > 0 ? 'warn' : 'accent'} actions={look('Review the edits')}>
        This plan’s files were edited in the repository: {counts.filter(Boolean).join(' and ')} to decide on.
      </Notice>
    )
  }
  if (failure !== null) {
    return (
      <Notice tone="warn" title="The last publish did not go through" actions={look('Open publishing')}>
        {failure}
      </Notice>
    )
  }
  return plan.phase === 'discover' && plan.pace === 'full' && plan.scope ? <FolderOffer /> : null
}
