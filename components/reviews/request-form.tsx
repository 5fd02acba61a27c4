import { useState, type ReactNode } from 'react'
import { toast } from 'sonner'
import { usePlan } from '@/components/plan/plan-context'
import { Button } from '@/components/ui/button'
import { Field, submitOnModifiedEnter, Textarea } from '@/components/ui/field'
import { Form } from '@/components/ui/form'
import { useKeptText } from '@/lib/client/use-kept-text'

export function RequestForm({ onSent }: { onSent: () => void }): ReactNode {
  const { plan, rules, me, send, unsaved } = usePlan()
  const [reviewerIds, setReviewerIds] = useState<string[]>([])
  const keptAs = `requestReview:${plan.id}`
  const [note, setNote] = useKeptText(keptAs)
  const [error, setError] = useState<string | null>(null)
  const teammates = rules.approvers.filter(({ id }) => id !== me.id).toSorted((a, b) => a.name.localeCompare(b.name))

  async function submit(): Promise<void> {
    const refusal = await send({ type: 'requestReview', reviewerIds, note }, { keptAs, quiet: true })
    setError(refusal?.message ?? null)
    if (refusal) return
    toast.success('The request is in their inbox.')
    onSent()
  }

  if (teammates.length === 0) {
    return <p className="text-muted">Nobody else here can review yet. An admin can invite members in the settings.</p>
  }
  return (
    <Form className="space-y-3" onSubmit={submit}>
      <fieldset className="min-w-0">
        <legend className="mb-1.5 font-medium">Teammates</legend>
        <div className="max-h-56 divide-y overflow-y-auto rounded-lg border">
          {teammates.map(({ id, name }) => (
            <label key={id} className="flex min-h-9 items-center gap-2.5 px-3 hover:bg-hover">
              <input
                type="checkbox"
                className="size-4 accent-accent"
                checked={reviewerIds.includes(id)}
                onChange={({ target }) =>
                  setReviewerIds(target.checked ? [...reviewerIds, id] : reviewerIds.filter((other) => other !== id))
                }
              />
              <span className="min-w-0 flex-1 truncate">{name}</span>
              {plan.reviewing.requests.some(({ reviewer }) => reviewer.id === id) && (
                <span className="text-xs text-muted">already asked</span>
              )}
            </label>
          ))}
        </div>
      </fieldset>
      <Field label="What should they look at?" hint="Optional." error={error}>
        {(control) => (
          <Textarea
            {...control}
            value={note}
            onKeyDown={submitOnModifiedEnter}
            onChange={({ target }) => setNote(target.value)}
          />
        )}
      </Field>
      <Button type="submit" variant="primary" busy={unsaved.commands.some(({ type }) => type === 'requestReview')}>
        Send the request
      </Button>
    </Form>
  )
}
