import { clsx } from 'clsx'
import type { ReactNode } from 'react'
import { PlanTriage } from '@/components/board/plan-triage'
import { CommentsDrawer } from '@/components/comments/comments-drawer'
import { PlanLinks } from '@/components/hosts/plan-links'
import { useOutboxActions } from '@/components/outbox/outbox-provider'
import { HereNow } from '@/components/presence/here-now'
import { ReviewButton } from '@/components/reviews/review-button'
import { PublishButton } from '@/components/publishing/publish-button'
import { PlanTarget } from '@/components/target/plan-target'
import type { Outbox } from '@/lib/client/outbox/outbox'
import { useFromOutbox } from '@/lib/client/outbox/use-outbox'
import { TextField } from './fields/text-field'
import { usePlan } from './plan-context'
import { PlanMenu } from './plan-menu'

function stateOf(outbox: Outbox, planId: string): string {
  const entries = [...outbox.entries.all().values()].filter(({ plan }) => plan.id === planId)
  if (entries.some(({ refusal }) => refusal)) return 'Not saved'
  if (entries.length === 0) return outbox.unsentTexts().some(([key]) => key.includes(planId)) ? 'Unsent text' : 'Saved'
  if (!outbox.isWaiting) return 'Saving…'
  return outbox.entries.isDurable ? 'No connection: your changes are kept' : 'No connection: keep this tab open'
}

function SaveState(): ReactNode {
  const { plan } = usePlan()
  const { showOutbox } = useOutboxActions()
  const text = useFromOutbox((outbox) => stateOf(outbox, plan.id), 'Saved')
  const isTrouble = text.startsWith('No')
  return (
    <p
      aria-label="Saving"
      role="status"
      aria-live={isTrouble ? 'polite' : 'off'}
      className={clsx('min-w-0 text-xs', isTrouble ? 'text-warn' : 'truncate text-muted')}
    >
      {isTrouble || text === 'Unsent text' ? (
        <button type="button" className="text-left hover:underline" title="Show the outbox" onClick={showOutbox}>
          {text}
        </button>
      ) : (
        text
      )}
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
      {/* The header never scrolls away, so on a phone these keep to one row. Without buttons, it needs a tab stop to scroll. */}
      <div
        role="group"
        aria-label="Details"
        tabIndex={canEdit ? undefined : 0}
        className="relative -mt-1.5 flex items-center px-2 pb-1 @max-lg:overflow-x-auto @max-lg:*:shrink-0 @lg:flex-wrap"
      >
        <PlanTriage />
        <PlanTarget />
        <PlanLinks />
      </div>
    </header>
  )
}
