import type { ReactNode } from 'react'
import type { Repository } from '@/components/repositories/repository'
import { Notice } from '@/components/ui/notice'

const clock = new Intl.DateTimeFormat('en-GB', { timeStyle: 'short', timeZone: 'UTC' })

export function HostProblem({ host }: { host: Repository['host'] | undefined }): ReactNode {
  if (!host?.problem) return null
  const { name, problem, pausedUntil } = host
  return (
    <Notice tone="warn" title={`Pull requests on ${name} may be out of date`}>
      <p>{problem}</p>
      <p className="text-muted">
        Nothing is lost. Groundplan tries again{' '}
        {pausedUntil ? `after ${clock.format(new Date(pausedUntil))} UTC` : 'every minute'}, and catches up.
      </p>
    </Notice>
  )
}
