import { Check, Sparkles, X } from 'lucide-react'
import { useRef, type ReactNode } from 'react'
import { settleSuggestionAction } from '@/app/w/[workspace]/plans/actions'
import { CitationLink } from '@/components/engineering/cited-text'
import { usePlan } from '@/components/plan/plan-context'
import { Badge } from '@/components/ui/badge'
import { Button } from '@/components/ui/button'
import { Textarea } from '@/components/ui/field'
import { Notice } from '@/components/ui/notice'
import { TextDiff } from '@/components/ui/text-diff'
import { useAction } from '@/lib/client/use-action'
import { useKeptText } from '@/lib/client/use-kept-text'
import type { Change, Suggestion, SuggestionCheck } from '@/lib/engine/llm/suggestion'
import { obstacleTo, presentText, proposedText } from '@/lib/engine/llm/suggestion-text'

const ACCEPT_LABELS: Partial<Record<Change['kind'], string>> = {
  question: 'Add to the Scope',
  critique: 'Post as my comment',
  recommendation: 'Put up for approval',
}

function Checks({ checks }: { checks: SuggestionCheck[] }): ReactNode {
  if (checks.length === 0) return <p className="text-xs text-muted">It names nothing that could be checked.</p>
  return (
    <ul aria-label="Checked against the repository" className="space-y-1 text-xs">
      {checks.map(({ subject, holds, reason, citation }, index) => (
        <li key={index} className="flex items-start gap-2">
          <Badge tone={holds ? 'good' : 'bad'} icon={holds ? Check : X}>
            {holds ? 'Holds' : 'Wrong'}
          </Badge>
          <p className="min-w-0 pt-0.5 wrap-anywhere">
            {citation ? <CitationLink citation={citation} /> : <code className="font-mono">{subject}</code>}{' '}
            <span className="text-muted">{reason}</span>
          </p>
        </li>
      ))}
    </ul>
  )
}

/** The model's words are shown as plain text, so nothing in them can hide or load. */
export function SuggestionCard({ requestId, suggestion }: { requestId: string; suggestion: Suggestion }): ReactNode {
  const { plan } = usePlan()
  const card = useRef<HTMLElement>(null)
  const [answer, setAnswer] = useKeptText(`model-answer:${suggestion.id}`)
  const settle = useAction(settleSuggestionAction)
  const { title, why, change, checks, basis, outcome } = suggestion
  const seen = presentText(plan, change)
  const obstacle = obstacleTo(plan, change)
  const isRemark = change.kind === 'question' || change.kind === 'critique'

  function decide(accept: { seen: string; answer: string } | null): void {
    // The button is about to go, and the focus would fall to the top of the drawer.
    card.current?.focus({ preventScroll: true })
    settle.mutate(
      { planId: plan.id, requestId, suggestionId: suggestion.id, accept },
      { onSuccess: () => setAnswer('') },
    )
  }

  return (
    <article ref={card} tabIndex={-1} aria-label={title} className="space-y-3 p-4 outline-none">
      <div className="flex items-start gap-2">
        <h3 className="mr-auto min-w-0 font-medium wrap-anywhere">{title}</h3>
        {outcome ? (
          <Badge tone={outcome.accepted ? 'good' : 'neutral'}>
            {outcome.accepted ? 'Accepted' : 'Dismissed'} by {outcome.by}
          </Badge>
        ) : (
          <Badge tone="accent" icon={Sparkles}>
            Model
          </Badge>
        )}
      </div>
      {!outcome && (
        <>
          {why && <p className="wrap-anywhere whitespace-pre-line text-muted">{why}</p>}
          {change.kind === 'critique' && <p className="wrap-anywhere whitespace-pre-line">{change.text}</p>}
          {!isRemark && !obstacle && <TextDiff before={seen} after={proposedText(change)} />}
          <Checks checks={checks} />
          {change.kind === 'question' && (
            <Textarea
              aria-label="Your answer"
              placeholder="Your answer. Leave it empty to add the question as open."
              value={answer}
              onChange={({ target }) => setAnswer(target.value)}
            />
          )}
          {(obstacle !== null || seen !== basis) && (
            <Notice tone="warn" title="Out of date">
              {obstacle ??
                `This part of the plan was edited after the model read it.${isRemark ? '' : ' Accepting replaces that edit, as shown.'}`}
            </Notice>
          )}
          {settle.error && <Notice tone="bad">{settle.error.message}</Notice>}
          <div className="flex flex-wrap gap-2">
            {!obstacle && (
              <Button size="sm" icon={Check} busy={settle.isPending} onClick={() => decide({ seen, answer })}>
                {ACCEPT_LABELS[change.kind] ?? 'Accept'}
              </Button>
            )}
            <Button size="sm" variant="ghost" disabled={settle.isPending} onClick={() => decide(null)}>
              Dismiss
            </Button>
          </div>
        </>
      )}
    </article>
  )
}
