import { clsx } from 'clsx'
import { TriangleAlert } from 'lucide-react'
import { useEffect, useMemo, type ReactNode } from 'react'
import { startDesignReviewAction } from '@/app/w/[workspace]/check/actions'
import { ROWS } from '@/components/evidence/lists'
import { ContradictionRow, OmissionRow, VerdictRow } from '@/components/evidence/review-rows'
import { useMending } from '@/components/plan/gates/use-mending'
import { usePlan } from '@/components/plan/plan-context'
import { Badge } from '@/components/ui/badge'
import { Notice } from '@/components/ui/notice'
import { perform } from '@/lib/client/use-action'
import { useRead } from '@/lib/client/use-read'
import { unitLabel, type Unit } from '@/lib/engine/artifacts/design'
import { afterDismissals, isMended, type DesignReview } from '@/lib/engine/gates/review'
import { subjectHash } from '@/lib/engine/gates/subject'

/** Long enough for an edit to be saved, and for typing to have paused. */
const ASK_AFTER_MS = 700
const ASK_AGAIN_MS = 4_000
const LOOK_EVERY_MS = 800

export type OpenFindings = Omit<DesignReview, 'fit' | 'summary'>

/** What the latest review found and these units have not answered: all of it, that of one unit, or with null, of none. */
export function useOpenFindings(units: Unit[] | undefined, unitId?: string | null): OpenFindings {
  const { plan } = usePlan()
  const { data } = useRead('designReview', { planId: plan.id }, { enabled: false })
  if (!data?.review || plan.status !== 'open') return { files: [], omissions: [], contradictions: [] }
  const { files, omissions, contradictions } = afterDismissals(data.review, plan.design?.dismissedFindings)
  const isOpen = (finding: Parameters<typeof isMended>[0]): boolean =>
    (unitId === undefined || finding.unitId === unitId) && !isMended(finding, units ?? [])
  return {
    files: files.filter((file) => file.standing === 'stray' && isOpen(file)),
    omissions: omissions.filter(isOpen),
    contradictions: contradictions.filter(isOpen),
  }
}

/** Keeps the review up with the design for as long as it is on screen, and says when the whole does not fit. */
export function DesignFit(): ReactNode {
  const { plan } = usePlan()
  const { id: planId } = plan
  const isOpen = plan.status === 'open'
  const hash = useMemo(() => subjectHash(plan, 'develop'), [plan])
  const { data } = useRead(
    'designReview',
    { planId },
    { enabled: isOpen, refetchInterval: ({ state }) => (state.data?.hash === hash ? false : LOOK_EVERY_MS) },
  )
  const isCurrent = data?.hash === hash
  useEffect(() => {
    if (!isOpen) return
    // A current review is asked for once more, since the code may have moved on. A request that is lost is repeated.
    const ask = (): void => void perform(() => startDesignReviewAction({ planId })).catch(() => undefined)
    const first = setTimeout(ask, ASK_AFTER_MS)
    const again = isCurrent ? undefined : setInterval(ask, ASK_AGAIN_MS)
    return () => {
      clearTimeout(first)
      clearInterval(again)
    }
  }, [planId, hash, isOpen, isCurrent])

  const { review, failure } = data ?? {}
  if (!isOpen) return null
  return (
    <>
      {failure && <Notice>The design could not be compared with the code. {failure}</Notice>}
      {review && review.fit !== 'good' && review.files.length > 0 && (
        <Notice tone={review.fit === 'poor' ? 'warn' : undefined}>{review.summary}</Notice>
      )}
    </>
  )
}

/** A unit's stray files, omissions and contradictions. With no unit, those of the design's own text. */
export function UnitFindings({ unit }: { unit: Unit | null }): ReactNode {
  const { files, omissions, contradictions } = useOpenFindings(usePlan().plan.design?.units, unit?.id ?? null)
  const mending = useMending()
  if (files.length + omissions.length + contradictions.length === 0) return null
  return (
    <ul
      aria-label={`Findings on ${unit ? unitLabel(unit) : 'the design'}`}
      className={clsx(ROWS, '@container mb-1 bg-sunken')}
    >
      {contradictions.map((found, index) => (
        <ContradictionRow key={index} found={found} mending={mending} />
      ))}
      {files.map((file, index) => (
        <VerdictRow key={index} file={file} mending={mending} />
      ))}
      {omissions.map((omission) => (
        <OmissionRow key={omission.path} omission={omission} mending={mending} />
      ))}
    </ul>
  )
}

/** For a folded unit. */
export function FindingsBadge({ unit }: { unit: Unit }): ReactNode {
  const { files, omissions, contradictions } = useOpenFindings(usePlan().plan.design?.units, unit.id)
  const count = files.length + contradictions.length + omissions.filter(({ isLikely }) => isLikely).length
  return (
    count > 0 && (
      <Badge tone="warn" icon={TriangleAlert}>
        {count} to look at
      </Badge>
    )
  )
}
