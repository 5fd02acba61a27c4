import { UserRound } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { usePlan } from '@/components/plan/plan-context'
import { Button } from '@/components/ui/button'
import { Field, Select, submitOnModifiedEnter, Textarea } from '@/components/ui/field'
import { FormDialog } from '@/components/ui/form-dialog'
import { useKeptText } from '@/lib/client/use-kept-text'
import type { Asked } from '@/lib/engine/interview/interview'

/** Left out where there is nobody to ask. */
export function HandOver({ asked: { questionId, question } }: { asked: Asked }): ReactNode {
  const { plan, rules, me, send } = usePlan()
  const teammates = rules.approvers.filter(({ id }) => id !== me.id).toSorted((a, b) => a.name.localeCompare(b.name))
  const [open, setOpen] = useState(false)
  const [chosen, setChosen] = useState<string | null>(null)
  const keptAs = `note:${plan.id}:${questionId}`
  const [note, setNote] = useKeptText(keptAs)
  const [busy, setBusy] = useState(false)
  const [error, setError] = useState<string | null>(null)
  const to = chosen ?? teammates[0]?.id
  if (to === undefined) return null

  const hand = async (): Promise<void> => {
    setBusy(true)
    const refusal = await send({ type: 'handQuestion', questionId, to, note }, { keptAs, quiet: true })
    setBusy(false)
    setError(refusal?.message ?? null)
    setOpen(refusal !== null)
  }

  return (
    <>
      <Button variant="ghost" icon={UserRound} onClick={() => setOpen(true)}>
        Ask a teammate
      </Button>
      {open && (
        <FormDialog
          title="Ask a teammate"
          description={question}
          onClose={() => setOpen(false)}
          submitLabel="Send the question"
          busy={busy}
          onSubmit={hand}
        >
          <Field label="Who would know?" hint="It goes to their inbox. You can carry on meanwhile.">
            {(control) => (
              <Select {...control} value={to} onChange={({ target }) => setChosen(target.value)}>
                {teammates.map(({ id, name }) => (
                  <option key={id} value={id}>
                    {name}
                  </option>
                ))}
              </Select>
            )}
          </Field>
          <Field label="Note (optional)" error={error}>
            {(control) => (
              <Textarea
                {...control}
                value={note}
                onChange={({ target }) => setNote(target.value)}
                onKeyDown={submitOnModifiedEnter}
              />
            )}
          </Field>
        </FormDialog>
      )}
    </>
  )
}
