import { Sprout, TimerOff, TriangleAlert } from 'lucide-react'
import type { ReactNode } from 'react'
import { Badge } from '@/components/ui/badge'
import { ConfidenceBadge } from '@/components/ui/confidence-badge'
import { Notice } from '@/components/ui/notice'
import type { AttachPoint, Evidence } from '@/lib/engine/gates/evidence'
import { FileLink } from './file-link'
import { formatDuration, shortCommit } from './wording'

const ATTACH_NAMES: Record<AttachPoint['kind'], string> = {
  routes: 'Routes or entry point',
  registry: 'Registered in',
  schema: 'Schema',
  manifest: 'Manifest',
  configuration: 'Configuration',
}

export function ConfidenceSummary({ evidence }: { evidence: Evidence }): ReactNode {
  const { verdict, reasons, newGround, sharpen } = evidence
  // The reason that settled the confidence leads; a cap that lowered nothing is only a remark.
  const deciding = reasons.findLast(({ confidence }) => confidence === verdict.confidence)
  return (
    <section aria-label="Confidence" className="space-y-2">
      <div className="flex flex-wrap items-center gap-1.5">
        <ConfidenceBadge confidence={verdict.confidence} />

        {verdict.newGround && (
          <Badge tone="accent" icon={Sprout}>
            Nothing like it yet
          </Badge>
        )}
        {verdict.degraded && !verdict.allSourcesFailed && !verdict.timedOut && (
          <Badge tone="warn" icon={TriangleAlert}>
            Partial result
          </Badge>
        )}
        {verdict.timedOut && (
          <Badge tone="warn" icon={TimerOff}>
            Timed out
          </Badge>
        )}
        {evidence.commit && (
          <p className="ml-auto text-xs text-muted">
            at{' '}
            <span className="font-mono" title={evidence.commit}>
              {shortCommit(evidence.commit)}
            </span>{' '}
            in {formatDuration(evidence.durationMs)}
          </p>
        )}
      </div>
      <div className="space-y-0.5">
        <p>{deciding?.text}</p>
        {reasons
          .filter((reason) => reason !== deciding)
          .map(({ text }) => (
            <p key={text} className="text-xs text-muted">
              {text}
            </p>
          ))}
      </div>
      {newGround?.attachPoints.map(({ path, kind }) => (
        <p key={path} className="flex items-center gap-2">
          <span className="shrink-0 text-xs text-muted">{ATTACH_NAMES[kind]}</span>
          <FileLink path={path} />
        </p>
      ))}
      {sharpen.length > 0 && (
        <Notice title="What would help">
          {sharpen.map((advice) => (
            <p key={advice} className="text-muted">
              {advice}
            </p>
          ))}
        </Notice>
      )}
    </section>
  )
}
