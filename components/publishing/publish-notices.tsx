import type { ReactNode } from 'react'
import { usePlan } from '@/components/plan/plan-context'
import { Button } from '@/components/ui/button'
import { Notice } from '@/components/ui/notice'
import { editsInWords } from '@/lib/engine/publishing/publishing'
import { usePublishing } from './use-publishing'

/** What the plan's screen says of publishing while the drawer is shut. */
export function PublishNotices(): ReactNode {
  const { plan } = usePlan()
  const { conflicts, proposals, show } = usePublishing()
  const { failure } = plan.publishing
  const look = (words: string): ReactNode => (
    <Button size="sm" onClick={() => show(true)}>
      {words}
    </Button>
  )
  if (conflicts + proposals > 0) {
    return (
      <Notice tone={conflicts > 0 ? 'warn' : 'accent'} actions={look('Review the edits')}>
        This plan’s files were edited in the repository: {editsInWords(conflicts, proposals)} to decide on.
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
  return null
}
