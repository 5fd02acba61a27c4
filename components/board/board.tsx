'use client'

import { keepPreviousData } from '@tanstack/react-query'
import { Columns3, Plus, SearchX } from 'lucide-react'
import { useSearchParams } from 'next/navigation'
import type { ReactNode } from 'react'
import { useWorkspace } from '@/components/shell/use-workspace'
import { Button, ButtonLink } from '@/components/ui/button'
import { EmptyState } from '@/components/ui/empty-state'
import { Input, Select } from '@/components/ui/field'
import { Skeleton } from '@/components/ui/loading'
import { Notice } from '@/components/ui/notice'
import { PageHeader } from '@/components/ui/page-header'
import { Segmented } from '@/components/ui/segmented'
import { paths } from '@/lib/client/paths'
import { useLoaded, useRead } from '@/lib/client/use-read'
import { LIMITS } from '@/lib/engine/limits'
import { PHASE_NAMES } from '@/lib/engine/plan/plan'
import { roleAllows } from '@/lib/engine/roles'
import { boardQuery, PLANS_A_PAGE } from './board-query'
import { NoRepository } from './no-repository'
import { PlanCard, PlanRow, type BoardColumn } from './plan-card'

const SHOWS = [
  { value: 'open', label: 'Open' },
  { value: 'mine', label: 'Mine' },
  { value: 'ended', label: 'Ended' },
] as const
const LAYOUTS = [
  { value: 'columns', label: 'Columns' },
  { value: 'list', label: 'List' },
] as const

function keepInUrl(name: string, value: string): void {
  const url = new URL(location.href)
  if (value) url.searchParams.set(name, value)
  else url.searchParams.delete(name)
  history.replaceState(null, '', url)
}

function Phase({ column, asList, onMore }: { column: BoardColumn; asList: boolean; onMore: () => void }): ReactNode {
  const { slug } = useWorkspace()
  const { phase, total, plans } = column
  const Item = asList ? PlanRow : PlanCard
  if (asList && total === 0) return null
  return (
    <section
      aria-label={PHASE_NAMES[phase]}
      className={asList ? undefined : 'min-w-52 rounded-xl bg-sunken p-2 md:flex-1'}
    >
      <h2 className={asList ? 'border-b bg-sunken px-4 py-1.5 font-medium' : 'px-1 pb-1 font-medium'}>
        {PHASE_NAMES[phase]} <span className="ml-1 font-normal text-muted">{total}</span>
      </h2>
      <ul className={asList ? undefined : 'mt-1 space-y-2'}>
        {plans.map((plan) => (
          <li key={plan.key}>
            <Item workspace={slug} plan={plan} />
          </li>
        ))}
      </ul>
      {total > plans.length && (
        <Button size="sm" variant="ghost" className="m-2" onClick={onMore}>
          Show more
        </Button>
      )}
    </section>
  )
}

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

export function Board(): ReactNode {
  const { slug: workspace } = useWorkspace()
  const searchParams = useSearchParams()
  const query = boardQuery(workspace, Object.fromEntries(searchParams))
  const asList = searchParams.get('layout') === 'list'
  const repositories = useLoaded('repositories', { workspace })
  const { data, error } = useRead('board', query, { placeholderData: keepPreviousData })

  function body(): ReactNode {
    if (!data)
      return (
        <div className="p-4">
          {error ? <Notice tone="bad">{error.message}</Notice> : <Skeleton label="Loading the board" />}
        </div>
      )
    if (!data.hasPlans) return repositories.length === 0 ? <NoRepository /> : <NoPlans />
    if (data.columns.every(({ total }) => total === 0)) {
      return (
        <EmptyState icon={SearchX} title="No plan matches">
          Try other words, or look under Open, Mine and Ended.
        </EmptyState>
      )
    }
    return (
      <div className={asList ? undefined : 'flex shrink-0 grow flex-col gap-2 overflow-x-auto p-3 md:flex-row'}>
        {data.columns.map((column) => (
          <Phase
            key={column.phase}
            column={column}
            asList={asList}
            onMore={() => keepInUrl('limit', String(query.perColumn + PLANS_A_PAGE))}
          />
        ))}
      </div>
    )
  }

  return (
    <>
      <PageHeader title="Board">
        {data?.hasPlans !== false && (
          <>
            <div className="w-48">
              <Input
                type="search"
                aria-label="Search plans"
                placeholder="Search plans"
                maxLength={LIMITS.titleCharacters}
                defaultValue={query.search}
                onChange={({ target }) => keepInUrl('q', target.value)}
              />
            </div>
            {repositories.length > 1 && (
              <Select
                aria-label="Repository"
                value={query.repositoryId ?? ''}
                onChange={({ target }) => keepInUrl('repository', target.value)}
              >
                <option value="">All repositories</option>
                {repositories.map(({ id, name }) => (
                  <option key={id} value={id}>
                    {name}
                  </option>
                ))}
              </Select>
            )}
            <Segmented
              label="Show"
              value={query.show}
              options={SHOWS}
              onChange={(show) => keepInUrl('show', show === 'open' ? '' : show)}
            />
            <Segmented
              label="Layout"
              value={asList ? 'list' : 'columns'}
              options={LAYOUTS}
              onChange={(layout) => keepInUrl('layout', layout === 'list' ? layout : '')}
            />
          </>
        )}
      </PageHeader>
      {body()}
    </>
  )
}
