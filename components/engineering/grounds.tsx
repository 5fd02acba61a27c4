import type { ReactNode } from 'react'
import { Badge } from '@/components/ui/badge'
import { ConfidenceBadge } from '@/components/ui/confidence-badge'
import { Notice } from '@/components/ui/notice'
import type { OtherWay, Recommendation } from '@/lib/engine/engineering/engineering'
import { isBlank } from '@/lib/engine/limits'
import { CitedText } from './cited-text'

export function Rows({ children }: { children: ReactNode }): ReactNode {
  return <dl className="space-y-2">{children}</dl>
}

export function Row({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <div className="gap-3 sm:grid sm:grid-cols-[7.5rem_1fr]">
      <dt className="wrap-anywhere text-muted">{label}</dt>
      <dd className="min-w-0 wrap-anywhere whitespace-pre-line">{children}</dd>
    </div>
  )
}

/** Why it is chosen, and what follows from it. */
export function ReasonRows({ of: { reason, consequences, citations } }: { of: Recommendation }): ReactNode {
  return (
    <>
      <Row label="Why">
        <CitedText text={reason} citations={citations} />
      </Row>
      {!isBlank(consequences) && (
        <Row label="Consequences">
          <CitedText text={consequences} citations={citations} />
        </Row>
      )}
    </>
  )
}

export function ConfidenceRow({ of: { confidence, confidenceReason } }: { of: Recommendation }): ReactNode {
  return (
    <Row label="How sure">
      <ConfidenceBadge confidence={confidence} /> {confidenceReason}
    </Row>
  )
}

export function OverEngineering({ of: { overEngineering } }: { of: Recommendation }): ReactNode {
  if (overEngineering === null) return null
  return (
    <Notice tone="warn" title="Over-engineering">
      {overEngineering}
    </Notice>
  )
}

export function OtherWays({ ways }: { ways: OtherWay[] }): ReactNode {
  return (
    <ul className="space-y-2">
      {ways.map(({ name, gain, cost, overEngineered }) => (
        <li key={name} className="border-l-2 pl-3">
          <p className="font-medium">
            {name} {overEngineered && <Badge tone="warn">Over-engineering</Badge>}
          </p>
          <p className="text-muted">
            {gain} {cost}
          </p>
        </li>
      ))}
    </ul>
  )
}
