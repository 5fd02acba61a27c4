import type { ReactNode } from 'react'
import { Section } from '@/components/ui/section'
import type { Unit } from '@/lib/engine/artifacts/design'
import { isMended, STANDINGS, type DesignReview } from '@/lib/engine/gates/review'
import { ROWS } from './lists'
import { ContradictionRow, OmissionRow, VerdictRow, type Mending } from './review-rows'

export interface Reviewing {
  mending?: Mending
  /** The design as it is now, which may have answered some findings. */
  units?: Unit[]
}

/** A run's verdict on each planned file, with what the design gets wrong and leaves out. */
export function DesignVerdicts({
  review,
  mending,
  units,
  compact,
}: Reviewing & { review: DesignReview; compact: boolean }): ReactNode {
  const { contradictions } = review
  const files = STANDINGS.toReversed().flatMap((standing) =>
    compact && standing === 'supported' ? [] : review.files.filter((file) => file.standing === standing),
  )
  const omissions = review.omissions.filter(({ isLikely }) => isLikely || !compact)
  const rowProps = (finding: Parameters<typeof isMended>[0]): { mending?: Mending; isMended: boolean } => ({
    mending,
    isMended: units !== undefined && isMended(finding, units),
  })
  return (
    <>
      {contradictions.length > 0 && (
        <Section minor title="Contradictions">
          <ul className={ROWS}>
            {contradictions.map((found, index) => (
              <ContradictionRow key={index} found={found} {...rowProps(found)} />
            ))}
          </ul>
        </Section>
      )}
      {files.length > 0 && (
        <Section minor title="Planned files">
          <ul className={ROWS}>
            {files.map((file, index) => (
              <VerdictRow key={index} file={file} {...rowProps(file)} />
            ))}
          </ul>
        </Section>
      )}
      {omissions.length > 0 && (
        <Section minor title="Not in the plan">
          <ul className={ROWS}>
            {omissions.map((omission) => (
              <OmissionRow key={omission.path} omission={omission} {...rowProps(omission)} />
            ))}
          </ul>
        </Section>
      )}
    </>
  )
}
