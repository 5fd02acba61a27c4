import { CircleAlert, TriangleAlert } from 'lucide-react'
import type { ReactNode } from 'react'
import { Notice } from '@/components/ui/notice'
import { Section } from '@/components/ui/section'
import { countOf } from '@/lib/text/wording'
import type { AuditFinding } from '@/lib/engine/import/imported-plan'

const MOST_LISTED = 200
const MOST_UNFOLDED = 5

function Rows({ findings }: { findings: AuditFinding[] }): ReactNode {
  return (
    <ul className="divide-y rounded-lg border empty:hidden">
      {findings.slice(0, MOST_LISTED).map(({ severity, line, message, suggestions }, index) => (
        <li key={index} className="flex gap-2.5 px-3 py-2">
          {severity === 'error' ? (
            <CircleAlert role="img" aria-label="Error" className="mt-0.5 size-4 shrink-0 text-bad" />
          ) : (
            <TriangleAlert role="img" aria-label="Warning" className="mt-0.5 size-4 shrink-0 text-warn" />
          )}
          <div className="min-w-0 flex-1 wrap-anywhere">
            <p>{message}</p>
            {suggestions.length > 0 && (
              <p className="text-muted">
                Did you mean <span className="font-mono text-xs text-ink">{suggestions.join(' or ')}</span>?
              </p>
            )}
          </div>
          <span className="pt-0.5 text-xs whitespace-nowrap text-muted tabular-nums">Line {line}</span>
        </li>
      ))}
      {findings.length > MOST_LISTED && (
        <li className="px-3 py-2 text-muted">And {findings.length - MOST_LISTED} more.</li>
      )}
    </ul>
  )
}

function Folded({ summary, findings }: { summary: string; findings: AuditFinding[] }): ReactNode {
  if (findings.length === 0) return null
  return (
    <details className="space-y-2">
      <summary className="text-muted hover:text-ink">{summary}</summary>
      <Rows findings={findings} />
    </details>
  )
}

/** Errors are always on show. Warnings fold away once they would push the tasks off the screen. */
export function FindingList({ findings }: { findings: AuditFinding[] }): ReactNode {
  const errors = findings.filter(({ severity }) => severity === 'error')
  const unproven = findings.filter(({ code }) => code === 'no-criterion')
  const warnings = findings.filter(({ severity, code }) => severity === 'warning' && code !== 'no-criterion')
  const folded = warnings.slice(MOST_UNFOLDED)
  return (
    <Section
      title="Findings"
      hint={`${countOf(errors.length, 'error')}, ${countOf(findings.length - errors.length, 'warning')}`}
    >
      {errors.length + warnings.length === 0 && (
        <Notice tone="good">Nothing is wrong with its paths or its dependencies.</Notice>
      )}
      <Rows findings={[...errors, ...warnings.slice(0, MOST_UNFOLDED)]} />
      <Folded summary={countOf(folded.length, 'more warning')} findings={folded} />
      <Folded summary={`${countOf(unproven.length, 'task')} with no criterion`} findings={unproven} />
    </Section>
  )
}
