'use client'

import { clsx } from 'clsx'
import type { ReactNode } from 'react'
import type { Evidence } from '@/lib/engine/gates/evidence'
import { afterDismissals } from '@/lib/engine/gates/review'
import { ClaimList, RefutedClaims, type Fixing } from './claims'
import { ConfidenceSummary } from './confidence-summary'
import { DesignVerdicts, type Reviewing } from './design-verdicts'
import { ClosestFiles, FileMatches } from './file-matches'
import { FilePlace } from './file-link'
import { ImpactScan } from './impact-scan'
import { CommitMatches, PlanMatches, WebMatches } from './other-matches'
import { SourceList } from './source-list'
import { WarningList } from './warning-list'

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
    <FilePlace value={{ workspace, repositoryId, commit: evidence.commit }}>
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
