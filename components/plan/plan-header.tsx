import { clsx } from 'clsx'
import type { ReactNode } from 'react'
import { CommentsDrawer } from '@/components/comments/comments-drawer'
import { HereNow } from '@/components/presence/here-now'
import { ReviewButton } from '@/components/reviews/review-button'
import { PublishButton } from '@/components/publishing/publish-button'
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
      className={clsx('min-w-0 text-xs', waiting || text === 'Not saved' ? 'text-warn' : 'truncate text-muted')}
    >
      {waiting ? 'No connection: your changes are kept' : text}
    </p>
  )
}

/** One row where there is room; otherwise the title has a second row to itself. */
export function PlanHeader(): ReactNode {
  const { plan, canEdit } = usePlan()
  return (
    <header className="@container shrink-0 border-b">
      <div className="grid min-h-12 grid-cols-[minmax(0,auto)_minmax(0,1fr)_auto] items-center gap-x-2 px-4 py-1.5 @3xl:grid-cols-[auto_minmax(0,1fr)_auto_auto]">
        <span className="truncate font-mono text-xs text-muted">{plan.key}</span>
        <h1 className="sr-only">{plan.title}</h1>
        <div className="@max-3xl:col-span-3 @max-3xl:row-start-2 @max-3xl:-mx-2">
          <TextField field="plan.title" label="Title" oneLine className="font-medium" />
        </div>
        <div className="flex min-w-0 justify-end">{canEdit && <SaveState />}</div>
        <div className="flex items-center gap-1 sm:gap-2">
          <HereNow />
          <CommentsDrawer />
          <ReviewButton />
          <PublishButton />
          <PlanMenu />
        </div>
      </div>
    </header>
  )
}
