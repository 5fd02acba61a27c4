'use client'

import { clsx } from 'clsx'
import { TriangleAlert } from 'lucide-react'
import type { ReactNode } from 'react'
import { Section } from '@/components/ui/section'
import type { Evidence, Warning } from '@/lib/engine/gates/evidence'
import { afterDismissals } from '@/lib/engine/gates/review'
import { ClaimList, RefutedClaims, type Fixing } from './claims'
import { ConfidenceSummary } from './confidence-summary'
import { DesignVerdicts, type Reviewing } from './design-verdicts'
import { FilePlace } from './file-link'
import { ClosestFiles, FileMatches } from './file-matches'
import { ImpactScan } from './impact-scan'
import { ROWS } from './lists'
import { CommitMatches, PlanMatches, WebMatches } from './other-matches'
import { SourceList } from './source-list'

function WarningList({ warnings }: { warnings: Warning[] }): ReactNode {
  if (warnings.length === 0) return null
  return (
    <Section minor title="Warnings" hint="These do not lower the confidence">
      <ul className={ROWS}>
        {warnings.map(({ subject, message }) => (
          <li key={subject} className="flex gap-2 px-3 py-2 text-xs">
            <TriangleAlert aria-hidden className="mt-0.5 size-3.5 shrink-0 text-warn" />
            <div className="min-w-0 gap-3 wrap-anywhere @2xl:flex">
              <p className="font-mono">{subject}</p>
              <p className="text-muted">{message}</p>
            </div>
          </li>
        ))}
      </ul>
    </Section>
  )
}

/** All that one run found. It lays itself out by the width that it is given. */
export function EvidencePanel({
  evidence,
  workspace,
  repositoryId,
  onFix,
  isFixed,
  mending,
  units,
  dismissed,
  compact = false,
}: Fixing &
  Reviewing & {
    /** The findings that members have dismissed. */
    dismissed?: string[]
    evidence: Evidence
    /** The workspace's slug. */
    workspace: string
    repositoryId: string
    /** Only what bears on a decision: the confidence, what is wrong, and the sources. */
    compact?: boolean
  }): ReactNode {
  const claims = evidence.claims ?? []
  return (
    <FilePlace value={{ workspace, repositoryId, commit: evidence.commit, branch: evidence.branch }}>
      <div className={clsx('@container min-w-0', compact ? 'space-y-4' : 'space-y-6')}>
        <ConfidenceSummary evidence={evidence} />
        <RefutedClaims claims={claims} onFix={onFix} isFixed={isFixed} />
        {evidence.review && (
          <DesignVerdicts
            review={afterDismissals(evidence.review, dismissed)}
            mending={mending}
            units={units}
            compact={compact}
          />
        )}
        <SourceList sources={evidence.sources} compact={compact} />
        <WarningList warnings={evidence.warnings} />
        {!compact && (
          <>
            {evidence.impact && evidence.impact.files.length > 0 && <ImpactScan impact={evidence.impact} />}
            <FileMatches evidence={evidence} />
            <ClosestFiles files={evidence.closest} />
            <CommitMatches evidence={evidence} />
            <PlanMatches plans={evidence.plans} workspace={workspace} />
            <WebMatches evidence={evidence} />
            <ClaimList claims={claims} />
          </>
        )}
      </div>
    </FilePlace>
  )
}
