import { CircleCheck, X } from 'lucide-react'
import type { ReactNode } from 'react'
import { Badge } from '@/components/ui/badge'
import { IconButton } from '@/components/ui/button'
import { Skeleton } from '@/components/ui/loading'
import { ReadFailure } from '@/components/ui/read-failure'
import { FINDING_NAMES, type LintFinding } from '@/lib/engine/checkpoint/finding'
import { ARTIFACT_NAMES, type ArtifactKind } from '@/lib/engine/plan/phases'
import { countOf, shortened } from '@/lib/text/wording'
import { useGoToField } from './use-go-to-field'
import { useLint } from './use-lint'

const LOOKED_FOR: Record<ArtifactKind, string> = {
  scope: 'No vague criterion or assumption was found.',
  research: 'No assumption, missing pattern or unresearched risk was found.',
  design: 'No vague criterion, assumption, uncovered success criterion or unverified path was found.',
  delivery:
    'No vague criterion, assumption, uncovered success criterion, unmitigated risk or unverified path was found.',
}

function FindingRow({ finding: { kind, quote, advice, place } }: { finding: LintFinding }): ReactNode {
  const goTo = useGoToField()
  return (
    <li>
      <button
        type="button"
        className="block w-full space-y-0.5 px-4 py-2 text-left -outline-offset-2 hover:bg-hover"
        onClick={() => goTo(place)}
      >
        <span className="flex flex-wrap items-center gap-x-2">
          <Badge tone="warn">{FINDING_NAMES[kind]}</Badge>
          <span className="text-xs text-muted">
            {'unit' in place.within ? place.within.unit : place.within.section}
          </span>
          <span className="min-w-0 wrap-anywhere">{shortened(quote, 200)}</span>
        </span>
        <span className="block text-xs text-muted">{advice}</span>
      </button>
    </li>
  )
}

/** It sits above the next step and not in a dialog, so that it stays in sight while its findings are mended. */
export function LintPanel({ kind, onClose }: { kind: ArtifactKind; onClose: () => void }): ReactNode {
  const { findings, error, refetch } = useLint(kind)
  const title = `Audit of the ${ARTIFACT_NAMES[kind]}`
  return (
    <section aria-label={title} className="flex max-h-[30vh] shrink-0 flex-col border-t">
      <div className="flex items-center gap-2 py-1 pr-2 pl-4">
        <h2 className="font-semibold">{title}</h2>
        <p role="status" className="mr-auto text-xs text-muted">
          {findings?.length ? countOf(findings.length, 'finding') : ''}
        </p>
        <IconButton label="Close the audit" icon={X} onClick={onClose} />
      </div>
      {findings?.length ? (
        <ul className="divide-y overflow-y-auto border-t">
          {findings.map((finding, index) => (
            <FindingRow key={index} finding={finding} />
          ))}
        </ul>
      ) : (
        <div className="px-4 pb-3">
          {findings && (
            <p className="flex gap-2 text-muted">
              <CircleCheck aria-hidden className="mt-0.5 size-4 shrink-0 text-good" />
              {LOOKED_FOR[kind]}
            </p>
          )}
          {!findings &&
            (error ? <ReadFailure error={error} onRetry={refetch} /> : <Skeleton label="Auditing" rows={2} />)}
        </div>
      )}
    </section>
  )
}
