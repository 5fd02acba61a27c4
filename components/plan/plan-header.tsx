import { Download } from 'lucide-react'
import type { ReactNode } from 'react'
import { CommentsDrawer } from '@/components/comments/comments-drawer'
import { ReviewButton } from '@/components/reviews/review-button'
import { PublishButton } from '@/components/publishing/publish-button'
import { Avatar } from '@/components/ui/avatar'
import { buttonClass } from '@/components/ui/button'
import { TextField } from './fields/text-field'
import { usePlan } from './plan-context'
import { PlanMenu } from './plan-menu'

function SaveState(): ReactNode {
  const { edits, commands, waiting } = usePlan().unsaved
  const pending = Object.values(edits)
  const isBusy = pending.length > 0 || commands.length > 0
  const text = pending.some(({ refusal }) => refusal) ? 'Not saved' : isBusy ? 'Saving…' : 'Saved'
  return (
    <p
      aria-label="Saving"
      role="status"
      aria-live={waiting ? 'polite' : 'off'}
      className="text-xs whitespace-nowrap text-muted"
    >
      {waiting ? 'No connection: your changes are kept' : text}
    </p>
  )
}

export function PlanHeader(): ReactNode {
  const { plan, isMember, canEdit } = usePlan()
  return (
    <header className="flex min-h-12 shrink-0 flex-wrap items-center gap-x-2 border-b px-4 py-1.5">
      <span className="font-mono text-xs whitespace-nowrap text-muted">{plan.key}</span>
      <h1 className="sr-only">{plan.title}</h1>
      <div className="order-last -mx-2 basis-full sm:order-none sm:mx-0 sm:min-w-48 sm:flex-1">
        <TextField field="plan.title" label="Title" oneLine className="font-medium" />
      </div>
      <div className="ml-auto flex items-center gap-2">
        {canEdit && <SaveState />}
        <div className="hidden -space-x-1 sm:flex">
          {plan.people.slice(0, 5).map(({ id, name }) => (
            <Avatar key={id} name={name} />
          ))}
        </div>
        <CommentsDrawer />
        <ReviewButton />
        <PublishButton />
        <a download href={`/api/plans/${plan.id}/files`} className={buttonClass({ size: 'sm' })}>
          <Download aria-hidden className="size-3.5" />
          <span className="sr-only sm:not-sr-only">Download</span>
        </a>
        {isMember && <PlanMenu />}
      </div>
    </header>
  )
}
