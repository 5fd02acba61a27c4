'use client'

import { keepPreviousData } from '@tanstack/react-query'
import { clsx } from 'clsx'
import { Columns3, ListFilter, Plus, SearchX } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { useHydrated } from '@/components/accounts/use-hydrated'
import { useWorkspace } from '@/components/shell/use-workspace'
import { Button, ButtonLink } from '@/components/ui/button'
import { EmptyState } from '@/components/ui/empty-state'
import { Skeleton } from '@/components/ui/loading'
import { PageHeader } from '@/components/ui/page-header'
import { ReadFailure } from '@/components/ui/read-failure'
import { Segmented } from '@/components/ui/segmented'
import { TypedFilter } from '@/components/ui/typed-filter'
import { paths } from '@/lib/client/paths'
import { useLoaded, useRead } from '@/lib/client/use-read'
import { useSettled } from '@/lib/client/use-settled'
import { LIMITS } from '@/lib/engine/limits'
import { roleAllows } from '@/lib/engine/roles'
import { useTextQuery } from '@/lib/client/use-text-query'
import { BoardColumn } from './board-column'
import { BOARD_PARAMETERS, boardQuery, CLEARED, FILTER_NAMES } from './board-query'
import { FilterBar } from './filter-bar'
import { NoRepository } from './no-repository'
import { LongestWaits } from './waiting'

const LAYOUTS = [
  { value: 'columns', label: 'Columns' },
  { value: 'list', label: 'List' },
] as const

const DIVISIONS = [
  { value: 'state', label: 'By progress' },
  { value: 'phase', label: 'By step' },
] as const

function NoPlans(): ReactNode {
  const { slug, role } = useWorkspace()
  return (
    <EmptyState
      icon={Columns3}
      title="No plans yet"
      action={
        roleAllows(role, 'member') && (
          <ButtonLink variant="primary" icon={Plus} href={paths.newPlan(slug)}>
            Write the first request
          </ButtonLink>
        )
      }
    >
      A plan starts from one sentence and ends as a checklist, checked against the code at every step.
    </EmptyState>
  )
}

function NoMatch({ isFiltered }: { isFiltered: boolean }): ReactNode {
  const [, setQuery] = useTextQuery(BOARD_PARAMETERS)
  return isFiltered ? (
    <EmptyState
      icon={SearchX}
      title="No plan matches"
      action={<Button onClick={() => setQuery(CLEARED)}>Show current plans</Button>}
    >
      Try other words, or fewer filters.
    </EmptyState>
  ) : (
    <EmptyState
      icon={Columns3}
      title="No open plans"
      action={<Button onClick={() => setQuery({ show: 'ended' })}>Show ended plans</Button>}
    >
      Every plan here has ended.
    </EmptyState>
  )
}

export function Board(): ReactNode {
  const { slug: workspace } = useWorkspace()
  const hydrated = useHydrated()
  const [url, setQuery] = useTextQuery(BOARD_PARAMETERS)
  const query = boardQuery(workspace, { ...url, q: useSettled(url.q) })
  const asList = url.layout === 'list'
  const chosen = FILTER_NAMES.filter((name) => url[name])
  const foldedCount = chosen.filter((name) => name !== 'q').length
  const [isUnfolded, setUnfolded] = useState(false)
  const repositories = useLoaded('repositories', { workspace })
  const { data, error, refetch, isPlaceholderData } = useRead('board', query, { placeholderData: keepPreviousData })
  const hasPlans = data?.hasPlans !== false

  function body(): ReactNode {
    if (!data) {
      return (
        <div className="p-4">
          {error ? <ReadFailure error={error} onRetry={refetch} /> : <Skeleton label="Loading the board" />}
        </div>
      )
    }
    if (!hasPlans) return repositories.length === 0 ? <NoRepository /> : <NoPlans />
    if (data.columns.every(({ total }) => total === 0)) return <NoMatch isFiltered={chosen.length > 0} />
    const setting = { workspace, today: data.today, namesRepository: repositories.length > 1 }
    return (
      <div
        aria-busy={isPlaceholderData}
        className={asList ? undefined : 'flex shrink-0 grow flex-col gap-2 overflow-x-auto p-3 md:flex-row'}
      >
        {data.columns.map((column) => (
          <BoardColumn key={column.id} column={column} show={query.show} asList={asList} setting={setting} />
        ))}
      </div>
    )
  }

  return (
    <>
      <PageHeader title="Board">
        {hasPlans && (
          <>
            <div className="max-sm:order-last max-sm:w-full sm:w-64">
              <TypedFilter
                type="search"
                aria-label="Search plans"
                placeholder="Search words, files, plan ids"
                maxLength={LIMITS.titleCharacters}
                readOnly={!hydrated}
                value={url.q ?? ''}
                onType={(text) => setQuery({ q: text })}
              />
            </div>
            <Button
              size="sm"
              icon={ListFilter}
              className="md:hidden"
              disabled={!hydrated}
              aria-expanded={isUnfolded}
              onClick={() => setUnfolded(!isUnfolded)}
            >
              Filters{foldedCount > 0 && ` (${foldedCount})`}
            </Button>
            <div className={clsx('flex gap-2 max-sm:order-last', !isUnfolded && 'max-md:hidden')}>
              <Segmented
                label="Group plans"
                value={query.by}
                options={DIVISIONS}
                onChange={(by) => setQuery({ by: by === 'phase' ? by : '' })}
              />
              <Segmented
                label="Layout"
                value={asList ? 'list' : 'columns'}
                options={LAYOUTS}
                onChange={(layout) => setQuery({ layout: layout === 'list' ? layout : '' })}
              />
            </div>
          </>
        )}
      </PageHeader>
      {hasPlans && (
        <FilterBar
          filters={query}
          isFiltered={chosen.length > 0}
          className={isUnfolded ? undefined : 'max-md:hidden'}
        />
      )}
      {data && !query.search && <LongestWaits waiting={data.waiting} />}
      {body()}
    </>
  )
}
