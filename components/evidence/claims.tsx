import { Check, ChevronRight, CircleX } from 'lucide-react'
import type { ReactNode } from 'react'
import { Badge } from '@/components/ui/badge'
import { Button } from '@/components/ui/button'
import { Section } from '@/components/ui/section'
import { countOf } from '@/lib/text/wording'
import type { Claim, PathFix } from '@/lib/engine/gates/evidence'
import { PathText } from './file-link'
import { ROWS } from './lists'
import { INTENT_NAMES } from './wording'

export interface Fixing {
  /** Left out for someone who cannot edit the plan. */
  onFix?: (fix: PathFix) => void
  /** Whether the design has stopped making this claim since the run. */
  isFixed?: (claim: Pick<Claim, 'unitId' | 'path' | 'intent'>) => boolean
}

type Offer = Claim['fixes'][number]

/** The path that a fix puts in the claim's place, if it is another one. */
function otherPath({ to, intent }: Offer): string | null {
  return to?.intent === intent ? to.path : null
}

function ClaimLine({ claim }: { claim: Claim }): ReactNode {
  return (
    <>
      <span className="shrink-0 text-xs text-muted">
        {claim.unitLabel} · {INTENT_NAMES[claim.intent]}
      </span>
      <PathText path={claim.path} />
    </>
  )
}

function Fixes({ claim, onFix }: { claim: Claim } & Pick<Fixing, 'onFix'>): ReactNode {
  const apply = ({ why: _why, ...fix }: Offer): void => onFix?.(fix)
  const others = claim.fixes.filter((fix) => otherPath(fix) === null)
  return (
    <>
      {claim.fixes.map((fix) => {
        const path = otherPath(fix)
        if (path === null) return null
        return (
          <div key={path} className="flex items-center gap-2 rounded-md bg-sunken py-1.5 pr-1.5 pl-2.5">
            <div className="flex min-w-0 flex-1 flex-col">
              {/* In full: it may differ from the wrong path only in a folder. */}
              <span className="font-mono text-xs wrap-anywhere">{path}</span>
              <span className="text-xs text-muted">{fix.why}</span>
            </div>
            {onFix && (
              <Button size="sm" aria-label={`Use ${path}`} onClick={() => apply(fix)}>
                Use
              </Button>
            )}
          </div>
        )
      })}
      {onFix && (
        <div className="flex flex-wrap gap-1.5">
          {others.map((fix) => (
            <Button key={fix.why} size="sm" title={fix.to?.path} onClick={() => apply(fix)}>
              {fix.to ? `${INTENT_NAMES[fix.to.intent]} it instead` : `Remove from ${claim.unitLabel}`}
            </Button>
          ))}
        </div>
      )}
    </>
  )
}

export function RefutedClaims({ claims, onFix, isFixed }: Fixing & { claims: Claim[] }): ReactNode {
  const refuted = claims.filter(({ status }) => status === 'refuted')
  if (refuted.length === 0) return null
  return (
    <Section minor title="Wrong paths" hint={`${refuted.length} of ${claims.length}`}>
      <ul className={ROWS}>
        {refuted.map((claim, index) => {
          const fixed = isFixed?.(claim) ?? false
          return (
            <li key={index} className="space-y-1.5 px-3 py-2.5">
              <div className="flex items-center gap-2">
                {!fixed && <CircleX aria-hidden className="size-3.5 shrink-0 text-bad" />}
                <ClaimLine claim={claim} />
                {fixed && (
                  <Badge tone="good" icon={Check} className="ml-auto">
                    Changed
                  </Badge>
                )}
              </div>
              {!fixed && (
                <div className="max-w-xl space-y-1.5 pl-5.5">
                  <p className="wrap-anywhere">{claim.reason}</p>
                  <Fixes claim={claim} onFix={onFix} />
                </div>
              )}
            </li>
          )
        })}
      </ul>
    </Section>
  )
}

/** The claims that stand, folded away: they need nobody's attention. */
export function ClaimList({ claims }: { claims: Claim[] }): ReactNode {
  const standing = claims.filter(({ status }) => status !== 'refuted')
  if (standing.length === 0) return null
  return (
    <details className="group space-y-2">
      <summary className="flex list-none items-center gap-1 font-medium">
        <ChevronRight aria-hidden className="size-3.5 text-muted group-open:rotate-90" />
        {countOf(standing.length, 'path')} confirmed
      </summary>
      <ul className={ROWS}>
        {standing.map((claim, index) => (
          <li key={index} className="items-center justify-between gap-4 px-3 py-1.5 @2xl:flex">
            <div className="flex min-w-0 items-center gap-2">
              <ClaimLine claim={claim} />
              {claim.status === 'fulfilled' && <Badge tone="good">Already done</Badge>}
            </div>
            <p className="shrink-0 text-xs text-muted">{claim.reason}</p>
          </li>
        ))}
      </ul>
    </details>
  )
}
