import { useState, type ReactNode } from 'react'
import { toast } from 'sonner'
import { useHydrated } from '@/components/accounts/use-hydrated'
import { Button } from '@/components/ui/button'
import { Field, Input } from '@/components/ui/field'
import { Form } from '@/components/ui/form'
import { useAction } from '@/lib/client/use-action'
import type { Result } from '@/lib/engine/refusal'

interface Props {
  name: string
  label: string
  hint: string
  autoComplete?: string
  submitLabel: string
  doneMessage: string
  action: (name: string) => Promise<Result<void>>
}

export function RenameForm({ name, label, hint, autoComplete, submitLabel, doneMessage, action }: Props): ReactNode {
  const [draft, setDraft] = useState<string | null>(null)
  const hydrated = useHydrated()
  const rename = useAction(action)

  function save(): void {
    if (draft === null) return
    const onSuccess = (): void => {
      setDraft((now) => (now === draft ? null : now))
      toast.success(doneMessage)
    }
    rename.mutate(draft, { onSuccess })
  }

  return (
    <Form className="rounded-lg border p-4" onSubmit={save}>
      <Field label={label} hint={hint} error={rename.error?.message}>
        {(control) => (
          <div className="flex max-w-md gap-2">
            <Input
              {...control}
              autoComplete={autoComplete}
              disabled={!hydrated}
              value={draft ?? name}
              onChange={(event) => setDraft(event.target.value)}
            />
            <Button type="submit" busy={rename.isPending} disabled={(draft ?? name) === name}>
              {submitLabel}
            </Button>
          </div>
        )}
      </Field>
    </Form>
  )
}
