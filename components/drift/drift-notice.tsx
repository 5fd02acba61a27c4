import { Check } from 'lucide-react'
import type { ReactNode } from 'react'
import { Button } from '@/components/ui/button'
import { Notice } from '@/components/ui/notice'
import { TextDiff } from '@/components/ui/text-diff'
import type { Citation } from '@/lib/engine/artifacts/citation'
import type { UnitCitation } from '@/lib/engine/plan/plan'

function placeOf({ path, startLine, endLine }: Citation): string {
  return `${path}:${startLine}${endLine > startLine ? `–${endLine}` : ''}`
}

/** Each of these citations that has drifted, with its diff. Without `onConfirm` it can only be read. */
export function DriftNotice({
  citations,
  onConfirm,
}: {
  citations: UnitCitation[]
  onConfirm?: (citationId: string) => void
}): ReactNode {
  const drifted = citations.flatMap((citation) => (citation.drift ? [{ citation, ...citation.drift }] : []))
  if (drifted.length === 0) return null
  return (
    <div className="space-y-2">
      {drifted.map(({ citation, state, commit, now }) => (
        <Notice
          key={citation.id}
          tone="warn"
          title={state === 'gone' ? 'Code that this relies on is gone' : 'Code that this relies on has changed'}
          actions={
            onConfirm && (
              <Button size="sm" icon={Check} onClick={() => onConfirm(citation.id)}>
                Still true at this commit
              </Button>
            )
          }
        >
          <p className="pb-1 font-mono text-xs text-muted">
            {placeOf(citation)}
            {now && now.path !== citation.path && ` → ${placeOf(now)}`} at {commit.slice(0, 7)}
          </p>
          <TextDiff before={citation.lines.join('\n')} after={now?.lines.join('\n') ?? ''} />
        </Notice>
      ))}
    </div>
  )
}
