import { clsx } from 'clsx'
import { ChevronRight, GitCompareArrows } from 'lucide-react'
import { Link } from '@/components/ui/link'
import type { ReactNode } from 'react'
import type { ReadOutput } from '@/app/api/read/reads'
import { usePlan } from '@/components/plan/plan-context'
import { paths } from '@/lib/client/paths'
import { useRead } from '@/lib/client/use-read'
import { countOf } from '@/lib/text/wording'

type Collision = ReadOutput<'collisions'>['plans'][number]

const WAYS = [
  ['both', 'Both change'],
  ['other', 'It changes what this plan cites:'],
  ['this', 'It cites what this plan changes:'],
] as const
const FILES_AT_FIRST = 3

function Files({ lead, files }: { lead: string; files: Collision['files'] }): ReactNode {
  if (files.length === 0) return null
  const names = (some: Collision['files']): ReactNode => (
    <span className="font-mono text-ink">{some.map(({ path }) => path).join(', ')}</span>
  )
  const rest = files.slice(FILES_AT_FIRST)
  return (
    <div className="text-xs text-muted">
      {lead} {names(files.slice(0, FILES_AT_FIRST))}
      {rest.length > 0 && (
        <details>
          <summary className="cursor-pointer">{countOf(rest.length, 'more file')}</summary>
          {names(rest)}
        </details>
      )}
    </div>
  )
}

function Plans({ plans }: { plans: Collision[] }): ReactNode {
  const { workspace } = usePlan()
  return (
    <ul className="space-y-2 pr-3 pb-3 pl-9.5 wrap-anywhere">
      {plans.map(({ key, title, files }) => (
        <li key={key}>
          <Link href={paths.plan(workspace, key)} className="underline underline-offset-2">
            {title}
          </Link>{' '}
          <span className="font-mono text-xs whitespace-nowrap text-muted">{key}</span>
          {WAYS.map(([way, lead]) => (
            <Files key={way} lead={lead} files={files.filter(({ changedBy }) => changedBy === way)} />
          ))}
        </li>
      ))}
    </ul>
  )
}

/** One line until it is opened: in a busy repository most plans have it, and it blocks nothing. */
export function CollisionNotice(): ReactNode {
  const { plan } = usePlan()
  const { plans = [], more = false } = useRead('collisions', { planId: plan.id }).data ?? {}
  if (plans.length === 0) return null
  const files = plans.flatMap((other) => other.files)
  const changedByBoth = files.filter(({ changedBy }) => changedBy === 'both')
  const isClash = changedByBoth.length > 0
  const gist = [...new Set((isClash ? changedByBoth : files).map(({ path }) => path))].join(', ')
  return (
    <div role="status" className={clsx('rounded-lg border', isClash ? 'border-warn/25 bg-warn-soft' : 'bg-sunken')}>
      <details className="group">
        <summary className="flex items-center gap-2.5 rounded-lg px-3 py-2 [&::-webkit-details-marker]:hidden">
          <GitCompareArrows aria-hidden className={clsx('size-4 shrink-0', isClash ? 'text-warn' : 'text-muted')} />
          <span className="shrink-0 font-medium">
            Overlaps with {more && 'more than '}
            {countOf(plans.length, 'open plan')}
          </span>
          <span className="min-w-0 flex-1 truncate font-mono text-xs text-muted group-open:invisible">{gist}</span>
          <ChevronRight aria-hidden className="size-3.5 shrink-0 text-muted group-open:rotate-90" />
        </summary>
        <Plans plans={plans} />
      </details>
    </div>
  )
}
