'use client'

import { keepPreviousData } from '@tanstack/react-query'
import { clsx } from 'clsx'
import { ArrowLeft, History, Undo2 } from 'lucide-react'
import { createParser, useQueryStates } from 'nuqs'
import { useState, type ReactNode } from 'react'
import type { ReadOutput } from '@/app/api/read/reads'
import { usePlan } from '@/components/plan/plan-context'
import { PlanHeader } from '@/components/plan/plan-header'
import { Button, ButtonLink } from '@/components/ui/button'
import { EmptyState } from '@/components/ui/empty-state'
import { Select } from '@/components/ui/field'
import { Skeleton } from '@/components/ui/loading'
import { ReadFailure } from '@/components/ui/read-failure'
import { Time } from '@/components/ui/time'
import { paths } from '@/lib/client/paths'
import { useRead } from '@/lib/client/use-read'
import { shortened } from '@/lib/text/wording'
import { Difference } from './difference'
import type { Range } from './history-link'
import { RestoreDialog } from './restore-dialog'

type Revision = ReadOutput<'revisions'>['revisions'][number]

const PAGE = 100

function numberIn(text: string): number | undefined {
  return /^\d{1,9}$/.test(text) ? Number(text) : undefined
}

const parseAsRevision = createParser({ parse: (text) => numberIn(text) ?? null, serialize: String })

function told({ previous, event }: Revision): string {
  return previous === null || !event ? 'The earliest text that is kept' : `${event.actorName} ${event.summary}`
}

/** The version that was in force at a revision, such as that of a review. It may be too old to have been loaded. */
function versionOf(revision: number, revisions: Revision[]): Revision | undefined {
  return revisions.find((each) => each.revision <= revision)
}

function RevisionSelect({
  label,
  value,
  revisions,
  onChange,
  children,
}: {
  label: string
  value: number | undefined
  revisions: Revision[]
  onChange: (revision: number | undefined) => void
  children?: ReactNode
}): ReactNode {
  const listed = value === undefined ? undefined : versionOf(value, revisions)
  return (
    <label className="flex min-w-0 flex-1 basis-56 items-center gap-2 text-muted">
      <span className="shrink-0 max-sm:w-9">{label}</span>
      <Select
        aria-label={label}
        className="w-full truncate"
        value={listed?.revision ?? value ?? ''}
        onChange={({ target }) => onChange(numberIn(target.value))}
      >
        {children}
        {value !== undefined && !listed && <option value={value}>An earlier version</option>}
        {revisions.map((each) => (
          <option key={each.revision} value={each.revision}>
            Version {each.version} · {shortened(told(each), 70)}
          </option>
        ))}
      </Select>
    </label>
  )
}

function Comparison({
  range,
  revisions,
  show,
}: {
  range: Range
  revisions: Revision[]
  show: (range: Range) => void
}): ReactNode {
  const { plan, me, canEdit } = usePlan()
  const [restoring, setRestoring] = useState<(Revision & { latest: number }) | null>(null)
  const mine = plan.reviewing.reviews.find(({ by }) => by.id === me.id)
  const latest = revisions[0]?.revision ?? plan.revision
  const restorable = [
    ...new Set([range.from, range.to ?? latest].flatMap((end) => versionOf(end, revisions) ?? [])),
  ].filter(({ revision }) => canEdit && revision < latest)
  return (
    <>
      <div className="flex flex-wrap gap-x-4 gap-y-2">
        <RevisionSelect
          label="From"
          value={range.from}
          revisions={revisions}
          onChange={(from) => show({ ...range, from: from ?? range.from })}
        />
        <RevisionSelect label="To" value={range.to} revisions={revisions} onChange={(to) => show({ ...range, to })}>
          <option value="">The plan as it stands</option>
        </RevisionSelect>
      </div>
      <div className="flex flex-wrap gap-2 empty:hidden">
        {mine && (
          <Button size="sm" onClick={() => show({ from: mine.revision })}>
            Since I last reviewed
          </Button>
        )}
        {restorable.map((each) => (
          <Button key={each.revision} size="sm" icon={Undo2} onClick={() => setRestoring({ ...each, latest })}>
            Restore version {each.version}
          </Button>
        ))}
      </div>
      <Difference {...range} />
      {restoring && (
        <RestoreDialog
          revision={restoring.revision}
          version={restoring.version}
          onClose={() => setRestoring(null)}
          onRestored={() => {
            setRestoring(null)
            show({ from: restoring.latest })
          }}
        />
      )}
    </>
  )
}

function RevisionList({
  range,
  revisions,
  show,
}: {
  range: Range
  revisions: Revision[]
  show: (range: Range) => void
}): ReactNode {
  const [low, high] = [Math.min(range.from, range.to ?? Infinity), Math.max(range.from, range.to ?? Infinity)]
  return (
    <ol>
      {revisions.map((each) => {
        const { revision, version, previous, event } = each
        const isShown = revision > low && revision <= high
        return (
          <li key={revision}>
            <button
              type="button"
              aria-current={isShown}
              className={clsx(
                'flex w-full gap-2 border-l-2 px-3.5 py-1.5 text-left -outline-offset-2 hover:bg-hover',
                isShown ? 'border-accent bg-sunken' : 'border-transparent',
              )}
              onClick={() => show(previous === null ? { from: revision } : { from: previous, to: revision })}
            >
              <span className="min-w-6 shrink-0 pt-px font-mono text-xs text-muted">{version}</span>
              <span className="min-w-0 flex-1 wrap-anywhere">{told(each)}</span>
              {event && <Time at={event.at} className="shrink-0 pt-px text-xs text-muted" />}
            </button>
          </li>
        )
      })}
    </ol>
  )
}

/** `?from=` and `?to=` name the revisions to compare. Without them it shows the latest change. */
export function HistoryScreen(): ReactNode {
  const { plan, workspace } = usePlan()
  const [query, setQuery] = useQueryStates({ from: parseAsRevision, to: parseAsRevision }, { history: 'push' })
  const [limit, setLimit] = useState(PAGE)
  const { data, error, refetch } = useRead(
    'revisions',
    { planId: plan.id, limit },
    { placeholderData: keepPreviousData },
  )
  const from = query.from ?? data?.revisions[0]?.previous ?? null
  const show = (range: Range): void => void setQuery({ from: range.from, to: range.to ?? null })
  const shown = data && from !== null && { range: { from, to: query.to ?? undefined }, revisions: data.revisions, show }
  return (
    <div className="flex min-h-0 flex-1 flex-col">
      <PlanHeader />
      <div className="relative min-h-0 flex-1 overflow-y-auto lg:flex lg:overflow-hidden">
        <section aria-label="Difference" className="relative min-w-0 flex-1 lg:overflow-y-auto">
          <div className="mx-auto max-w-3xl space-y-4 px-4 py-6 sm:px-8">
            <div className="flex items-center justify-between">
              <h2 className="text-lg font-semibold">History</h2>
              <ButtonLink variant="ghost" size="sm" icon={ArrowLeft} href={paths.plan(workspace, plan.key)}>
                Back to the plan
              </ButtonLink>
            </div>
            {!data &&
              (error ? (
                <ReadFailure error={error} onRetry={refetch} />
              ) : (
                <Skeleton label="Loading the history" rows={6} />
              ))}
            {shown && <Comparison {...shown} />}
            {data && !shown && (
              <EmptyState icon={History} title="Nothing to compare yet">
                Each edit makes a new version, and the next one will show here. The audit log has everything else that
                happened.
              </EmptyState>
            )}
          </div>
        </section>
        {shown && (
          <aside
            aria-label="Versions"
            className="shrink-0 space-y-2 border-t py-4 lg:w-80 lg:overflow-y-auto lg:border-t-0 lg:border-l xl:w-105"
          >
            <h2 className="px-4 font-semibold">Versions</h2>
            <RevisionList {...shown} />
            {data.hasMore && (
              <Button size="sm" className="ml-4" onClick={() => setLimit(limit + PAGE)}>
                Show earlier ones
              </Button>
            )}
          </aside>
        )}
      </div>
    </div>
  )
}
