import type { ReactNode } from 'react'
import type { ReadOutput } from '@/app/api/read/reads'
import {
  cancelModelRequestAction,
  prepareModelRequestAction,
  sendModelRequestAction,
} from '@/app/w/[workspace]/plans/actions'
import { Row, Rows } from '@/components/engineering/grounds'
import { usePlan } from '@/components/plan/plan-context'
import { Button } from '@/components/ui/button'
import { Skeleton, Spinner } from '@/components/ui/loading'
import { Notice } from '@/components/ui/notice'
import { ReadFailure } from '@/components/ui/read-failure'
import { useAction } from '@/lib/client/use-action'
import { useRead } from '@/lib/client/use-read'
import { PROVIDER_NAMES, type Prompt, type Purpose, type Recipient } from '@/lib/engine/llm/request'
import { formatCount } from '@/lib/text/wording'
import { SuggestionCard } from './suggestion-card'

/** To whom a prompt goes, and every character of it. */
function SentText({ prompt, recipient }: { prompt: Prompt; recipient: Recipient }): ReactNode {
  const { instructions, material, commit, files, leftOut } = prompt
  return (
    <div className="space-y-3">
      <Rows>
        <Row label="To">
          <span className="font-medium">{recipient.model}</span>, {PROVIDER_NAMES[recipient.kind]} at{' '}
          {recipient.address}
        </Row>
        <Row label={`Files at ${commit.slice(0, 7)}`}>
          {files.length > 0 ? <span className="font-mono text-xs">{files.join('\n')}</span> : 'None'}
        </Row>
        {leftOut.length > 0 && (
          <Row label="Left out as secrets">
            <span className="font-mono text-xs">{leftOut.join('\n')}</span>
          </Row>
        )}
        <Row label="Text">{formatCount(instructions.length + material.length)} characters, all shown below</Row>
      </Rows>
      <div
        role="region"
        aria-label="The whole text"
        tabIndex={0}
        className="max-h-[45vh] divide-y overflow-y-auto rounded-md border bg-sunken font-mono text-xs *:p-3 *:wrap-anywhere *:whitespace-pre-wrap"
      >
        <pre>{instructions}</pre>
        <pre>{material}</pre>
      </div>
    </div>
  )
}

type Request = NonNullable<ReadOutput<'modelRequest'>['request']>

const FALLBACKS: Record<Purpose, string> = {
  questions: 'Groundplan’s own questions stand',
  recommendations: 'Groundplan’s own recommendations stand',
  design: 'Groundplan’s own draft stands',
  critique: 'Groundplan’s own audit stands, under “Audit the draft”',
}

function Answer({ request: { id, suggestions, prompt, recipient } }: { request: Request }): ReactNode {
  return (
    <>
      <p role="status" className="wrap-anywhere text-muted">
        {suggestions.length === 0
          ? `${recipient.model} proposed no change.`
          : `Proposed by ${recipient.model}, and checked at ${prompt?.commit.slice(0, 7) ?? ''}. ${suggestions.filter(({ outcome }) => outcome).length} of ${suggestions.length} decided.`}
      </p>
      <div className="divide-y rounded-lg border empty:hidden">
        {suggestions.map((suggestion) => (
          <SuggestionCard key={suggestion.id} requestId={id} suggestion={suggestion} />
        ))}
      </div>
      <details>
        <summary className="w-fit cursor-pointer py-1 text-xs text-muted hover:text-ink">What was sent</summary>
        {prompt && <SentText prompt={prompt} recipient={recipient} />}
      </details>
    </>
  )
}

function Step({ request }: { request: Request }): ReactNode {
  const { status, prompt, recipient, purpose, failure } = request
  if (status === 'answered') return <Answer request={request} />
  if (status === 'preparing' || status === 'sending') {
    return (
      <p role="status" className="flex items-center gap-2 text-muted">
        <Spinner />
        {status === 'preparing'
          ? 'Gathering the evidence. Nothing is sent yet.'
          : `Waiting for ${recipient.model}. You can close this and come back.`}
      </p>
    )
  }
  return (
    <>
      {failure && (
        <Notice tone="warn" title={FALLBACKS[purpose]}>
          {failure} Nothing in the plan has changed.
        </Notice>
      )}
      {prompt && <SentText prompt={prompt} recipient={recipient} />}
    </>
  )
}

/** From the preview, through the wait, to the suggestions of the answer. */
export function RequestSteps({ purpose }: { purpose: Purpose }): ReactNode {
  const planId = usePlan().plan.id
  const { data, error, refetch } = useRead('modelRequest', { planId, purpose })
  const prepare = useAction(prepareModelRequestAction)
  const send = useAction(sendModelRequestAction)
  const cancel = useAction(cancelModelRequestAction)
  if (!data) return error ? <ReadFailure error={error} onRetry={refetch} /> : <Skeleton label="Loading" />

  const { request } = data
  const ids = { planId, requestId: request?.id ?? '' }
  const status = request?.status
  const [latest] = [prepare, send, cancel].toSorted((a, b) => b.submittedAt - a.submittedAt)
  return (
    <>
      {request ? <Step request={request} /> : <p>You see all that would be sent, and to whom, before it is.</p>}
      {latest?.error && <Notice tone="bad">{latest.error.message}</Notice>}
      <div className="flex flex-wrap gap-2">
        {request?.prompt && (status === 'ready' || status === 'failed') && (
          <Button variant="primary" busy={send.isPending} onClick={() => send.mutate(ids)}>
            {status === 'failed' ? 'Send again' : 'Send'}
          </Button>
        )}
        {status !== 'preparing' && status !== 'sending' && (
          <Button
            variant={request ? 'secondary' : 'primary'}
            busy={prepare.isPending}
            onClick={() => prepare.mutate({ planId, purpose })}
          >
            {request ? 'Start again' : 'Show what would be sent'}
          </Button>
        )}
        {request && status !== 'answered' && (
          <Button variant="ghost" busy={cancel.isPending} onClick={() => cancel.mutate(ids)}>
            Cancel
          </Button>
        )}
      </div>
    </>
  )
}
