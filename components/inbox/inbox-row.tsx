import { clsx } from 'clsx'
import { ArrowUpRight, Check } from 'lucide-react'
import { useEffect, useRef, type ReactNode } from 'react'
import { toast } from 'sonner'
import type { ReadOutput } from '@/app/api/read/reads'
import { dismissInboxItemAction } from '@/app/w/[workspace]/inbox/actions'
import { PlanProvider } from '@/components/plan/plan-context'
import { useWorkspace } from '@/components/shell/use-workspace'
import { Button, ButtonLink } from '@/components/ui/button'
import { Skeleton } from '@/components/ui/loading'
import { ReadFailure } from '@/components/ui/read-failure'
import { Time } from '@/components/ui/time'
import { paths } from '@/lib/client/paths'
import { useAction } from '@/lib/client/use-action'
import { useRead } from '@/lib/client/use-read'
import { isDismissible, INBOX_KIND_NAMES } from '@/lib/engine/inbox/inbox-item'
import { toldTo } from '@/lib/engine/inbox/told-to'
import { CardLayout } from './card-layout'
import { KINDS } from './kinds'

export type Item = ReadOutput<'inbox'>['items'][number]

export const ROW = 'flex min-w-0 flex-1 items-start gap-3 px-4 py-2.5 text-left -outline-offset-2'

export function ItemHeading({ item }: { item: Item }): ReactNode {
  const { kind, plan, at } = item
  const { by, summary } = toldTo(useWorkspace().me.name, item)
  const Icon = KINDS[kind].icon
  return (
    <>
      <Icon aria-hidden className="mt-0.5 size-4 shrink-0 text-muted" />
      <span className="min-w-0 flex-1">
        <span className="line-clamp-2 wrap-anywhere">
          <span className="font-medium">{by}</span> {summary}
        </span>
        <span className="block truncate text-xs text-muted">
          {INBOX_KIND_NAMES[kind]} · <Time at={at} /> · {plan.title}
        </span>
      </span>
    </>
  )
}

/** Only the open item's plan is loaded. */
function Card({ item: { kind, id, plan } }: { item: Item }): ReactNode {
  const { slug: workspace } = useWorkspace()
  const { data, error, refetch } = useRead('plan', { workspace, key: plan.key })
  const Chosen = KINDS[kind].Card
  if (!data || error?.refusal.code === 'not_found') {
    return (
      <CardLayout>
        {error ? <ReadFailure error={error} onRetry={refetch} /> : <Skeleton label="Loading the plan" />}
      </CardLayout>
    )
  }
  return (
    <PlanProvider planKey={plan.key}>
      <Chosen id={id} />
    </PlanProvider>
  )
}

export function InboxRow({ item, open, onToggle }: { item: Item; open: boolean; onToggle: () => void }): ReactNode {
  const { slug } = useWorkspace()
  const { kind, id, plan } = item
  const dismiss = useAction(dismissInboxItemAction)
  const heading = useRef<HTMLButtonElement>(null)
  const wasOpen = useRef(open)
  // The focus went with the item that was answered, so the one that opens next takes it.
  useEffect(() => {
    if (open && !wasOpen.current && document.activeElement === document.body) heading.current?.focus()
    wasOpen.current = open
  }, [open])
  return (
    <article aria-label={`${INBOX_KIND_NAMES[kind]} for ${plan.title}`}>
      <div className={clsx('flex items-center gap-1 pr-2', open ? 'border-b bg-sunken' : 'hover:bg-hover')}>
        <h2 className="flex min-w-0 flex-1">
          <button
            type="button"
            ref={heading}
            data-arrows="item"
            aria-expanded={open}
            className={ROW}
            onClick={onToggle}
          >
            <ItemHeading item={item} />
          </button>
        </h2>
        {isDismissible(kind) && (
          <Button
            size="sm"
            variant="ghost"
            icon={Check}
            busy={dismiss.isPending}
            onClick={() =>
              dismiss.mutate({ planId: plan.id, kind, id }, { onError: ({ message }) => toast.error(message) })
            }
          >
            <span className="max-sm:sr-only">Dismiss</span>
          </Button>
        )}
        <ButtonLink size="sm" variant="ghost" icon={ArrowUpRight} href={paths.plan(slug, plan.key, KINDS[kind].view)}>
          <span className="font-mono font-normal max-sm:sr-only">{plan.key}</span>
        </ButtonLink>
      </div>
      {open && <Card item={item} />}
    </article>
  )
}
