'use client'

import { keepPreviousData } from '@tanstack/react-query'
import { ChevronLeft, ChevronRight, Download, SearchX } from 'lucide-react'
import { usePathname } from 'next/navigation'
import type { ReactNode } from 'react'
import { useWorkspace } from '@/components/shell/use-workspace'
import { Button, buttonClass, ButtonLink } from '@/components/ui/button'
import { EmptyState } from '@/components/ui/empty-state'
import { Skeleton } from '@/components/ui/loading'
import { Notice } from '@/components/ui/notice'
import { PageHeader } from '@/components/ui/page-header'
import { useRead } from '@/lib/client/use-read'
import { useSettled } from '@/lib/client/use-settled'
import { useTextQuery } from '@/lib/client/use-text-query'
import { AuditFilters } from './audit-filters'
import { NAMES, searchOf, type AuditQuery } from './audit-query'
import { AuditRow } from './audit-row'

export function AuditLog(): ReactNode {
  const { slug } = useWorkspace()
  const pathname = usePathname()
  const [query, setQuery] = useTextQuery(NAMES)
  const { before, after, ...filters } = query
  const text = useSettled(filters.text)
  const log = useRead('audit', { workspace: slug, ...query, text }, { placeholderData: keepPreviousData })

  const address = (to: AuditQuery): string => [pathname, searchOf(to)].filter(Boolean).join('?')
  const show = (to: AuditQuery): void => setQuery(Object.fromEntries(NAMES.map((name) => [name, to[name] ?? ''])))
  const { entries, newer, older } = log.data ?? {}

  return (
    <>
      <PageHeader title="Audit log">
        {['csv', 'json'].map((format) => (
          <a
            key={format}
            href={`/api/audit/export?workspace=${slug}&format=${format}&${searchOf(filters)}`}
            download
            className={buttonClass({ size: 'sm' })}
          >
            <Download aria-hidden className="size-3.5" />
            Export {format.toUpperCase()}
          </a>
        ))}
      </PageHeader>
      <AuditFilters filters={filters} onChange={show} />
      {log.error && (
        <Notice tone="bad" className="m-4">
          {log.error.message}
        </Notice>
      )}
      {log.isPending && (
        <div className="max-w-2xl p-4">
          <Skeleton label="Loading the log" />
        </div>
      )}
      {entries?.length === 0 && (
        <EmptyState
          icon={SearchX}
          title="No entries match"
          action={<Button onClick={() => show({})}>Show the whole log</Button>}
        >
          Try fewer filters, other words or a wider range of dates.
        </EmptyState>
      )}
      <ol aria-label="Entries" aria-busy={log.isPlaceholderData}>
        {entries?.map((entry) => (
          <AuditRow key={entry.id} workspace={slug} entry={entry} />
        ))}
      </ol>
      {(newer ?? older) && (
        <nav aria-label="Pages" className="flex gap-2 p-4">
          {newer && (
            <ButtonLink href={address({ ...filters, after: newer })} icon={ChevronLeft}>
              Newer
            </ButtonLink>
          )}
          {older && (
            <ButtonLink href={address({ ...filters, before: older })} className="ml-auto">
              Older
              <ChevronRight aria-hidden className="size-3.5" />
            </ButtonLink>
          )}
        </nav>
      )}
    </>
  )
}
