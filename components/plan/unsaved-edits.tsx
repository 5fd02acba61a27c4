import type { ReactNode } from 'react'
import { Button } from '@/components/ui/button'
import { CopyButton } from '@/components/ui/copy-button'
import { Notice } from '@/components/ui/notice'
import { usePlan } from './plan-context'

/** Any field's value as a person would read it: a line a row, with internal ids left out. */
function asText(value: unknown): string {
  if (Array.isArray(value)) return value.map(asText).join('\n')
  if (typeof value !== 'object' || value === null) return String(value)
  return Object.entries(value)
    .filter(([key, part]) => key !== 'id' && typeof part === 'string')
    .map(([, part]) => String(part))
    .join(' · ')
}

function Version({ name, value }: { name: string; value: unknown }): ReactNode {
  return (
    <figure className="min-w-0">
      <figcaption className="text-xs font-medium">{name}</figcaption>
      <p tabIndex={0} className="max-h-32 overflow-y-auto rounded border bg-raised p-2 whitespace-pre-wrap">
        {asText(value)}
      </p>
    </figure>
  )
}

/** Edits that the server refused. They stay until their author decides. */
export function UnsavedEdits(): ReactNode {
  const { unsaved, session } = usePlan()
  return Object.entries(unsaved.edits).map(([field, { value, refusal }]) => {
    if (!refusal) return null
    const { current, message } = refusal
    const actions = (
      <>
        <Button size="sm" onClick={() => session.insist(field)}>
          {current ? 'Keep mine' : 'Try again'}
        </Button>
        <Button size="sm" onClick={() => session.drop(field)}>
          {current ? 'Take theirs' : 'Drop my edit'}
        </Button>
        <CopyButton size="sm" variant="ghost" text={asText(value)}>
          Copy my text
        </CopyButton>
      </>
    )
    return (
      <Notice key={field} tone="bad" title={`Not saved. ${message}`} actions={actions}>
        {current && (
          <div className="grid gap-2 sm:grid-cols-2">
            <Version name="Mine" value={value} />
            <Version name="Theirs" value={current.value} />
          </div>
        )}
      </Notice>
    )
  })
}
