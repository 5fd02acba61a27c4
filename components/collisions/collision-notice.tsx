import Link from 'next/link'
import type { ReactNode } from 'react'
import type { ReadOutput } from '@/app/api/read/reads'
import { usePlan } from '@/components/plan/plan-context'
import { Notice } from '@/components/ui/notice'
import { paths } from '@/lib/client/paths'
import { useRead } from '@/lib/client/use-read'
import { countOf } from '@/lib/engine/assessment/wording'

type Collision = ReadOutput<'collisions'>['plans'][number]

const WAYS = [
  ['both', 'Both change'],
  ['other', 'It changes what this plan cites:'],
  ['this', 'It cites what this plan changes:'],
] as const
const PLANS_AT_FIRST = 2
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
    <ul className="space-y-2">
      {plans.map(({ key, title, files }) => (
        <li key={key}>
          <Link href={paths.plan(workspace, key)} prefetch={false} className="underline underline-offset-2">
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

export function CollisionNotice(): ReactNode {
  const { plan } = usePlan()
  const { plans = [], more = false } = useRead('collisions', { planId: plan.id }).data ?? {}
  if (plans.length === 0) return null
  const rest = plans.slice(PLANS_AT_FIRST)
  return (
    <Notice tone="warn" title={`Collides with ${more ? 'more than ' : ''}${countOf(plans.length, 'open plan')}`}>
      <Plans plans={plans.slice(0, PLANS_AT_FIRST)} />
      {rest.length > 0 && (
        <details className="space-y-2 pt-1">
          <summary className="cursor-pointer text-xs text-muted">{countOf(rest.length, 'more plan')}</summary>
          <Plans plans={rest} />
        </details>
      )}
    </Notice>
  )
}
