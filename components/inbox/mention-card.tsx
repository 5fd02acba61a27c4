import type { ReactNode } from 'react'
import { ThreadsPending } from '@/components/comments/thread-list'
import { ThreadView } from '@/components/comments/thread-view'
import { ThreadsProvider, useThreads } from '@/components/comments/threads-context'
import { usePlan } from '@/components/plan/plan-context'
import { CardLayout, type CardProps } from './card-layout'

function ThreadOfComment({ id }: CardProps): ReactNode {
  const thread = useThreads().all?.find(({ comments }) => comments.some((comment) => comment.id === id))
  return thread ? <ThreadView thread={thread} alone /> : <ThreadsPending />
}

export function MentionCard({ id }: CardProps): ReactNode {
  return (
    <ThreadsProvider planKey={usePlan().plan.key}>
      <CardLayout>
        <div className="max-w-2xl">
          <ThreadOfComment id={id} />
        </div>
      </CardLayout>
    </ThreadsProvider>
  )
}
