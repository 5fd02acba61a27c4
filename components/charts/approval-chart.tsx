import type { ReactNode } from 'react'
import type { ApprovalKind, ApprovalTimes, Timing } from '@/lib/engine/charts/approval-times'
import { countOf, formatCount } from '@/lib/text/wording'
import { Bars, Chart, FigureTable, Headline, NothingYet } from './chart-parts'

const KIND_NAMES: Record<ApprovalKind, string> = { review: 'Reviews', 'sign-off': 'Sign-offs', override: 'Overrides' }

function lengthOf(ms: number): string {
  const minutes = Math.round(ms / 60_000)
  if (ms < 60_000) return 'Under a minute'
  if (minutes < 60) return countOf(minutes, 'minute')
  const [size, unit] = minutes < 48 * 60 ? [60, 'hour'] : [24 * 60, 'day']
  return countOf(Math.round((minutes / size) * 10) / 10, unit)
}

function Median({
  name,
  noun,
  timing: { count, medianMs },
}: {
  name: string
  noun: string
  timing: Timing
}): ReactNode {
  return (
    <div>
      <dt className="text-xs text-muted">{name}</dt>
      <dd className="font-medium">{medianMs === null ? 'None' : lengthOf(medianMs)}</dd>
      {count > 0 && <dd className="text-xs text-muted">median of {countOf(count, noun)}</dd>}
    </div>
  )
}

export function ApprovalChart({ times }: { times: ApprovalTimes }): ReactNode {
  const { count, medianMs, bands, kinds, wholePlans } = times
  const most = Math.max(...bands.map((band) => band.count))
  return (
    <Chart
      title="Time to approval"
      counted="From the latest request for a review, a sign-off or an override to a teammate’s approval, nights and weekends included. Requests that still wait or were turned down are not counted, nor are self-approvals. The median is the time in the middle. A plan’s own time runs from its start to when it first reaches the Tasks step."
    >
      {medianMs === null ? (
        <NothingYet>No teammate approved a request in this period.</NothingYet>
      ) : (
        <>
          <Headline figure={lengthOf(medianMs)}>is the median of {countOf(count, 'approval')}</Headline>
          <Bars
            bars={bands.map((band) => ({
              id: band.name,
              name: band.name,
              parts: [{ share: band.count / most, fill: 'solid' }],
              figure: formatCount(band.count),
            }))}
          />
          <FigureTable
            caption="Approvals by how long they took"
            headings={['Time taken', 'Approvals']}
            rows={bands.map((band) => [band.name, band.count])}
          />
        </>
      )}
      {count + wholePlans.count > 0 && (
        <dl className="grid grid-cols-2 gap-3 sm:grid-cols-4">
          {kinds.map((timing) => (
            <Median key={timing.kind} name={KIND_NAMES[timing.kind]} noun="approval" timing={timing} />
          ))}
          <Median name="From a plan’s start to Tasks" noun="plan" timing={wholePlans} />
        </dl>
      )}
    </Chart>
  )
}
