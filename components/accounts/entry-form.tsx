import { useMutation } from '@tanstack/react-query'
import { useRef, type ReactNode } from 'react'
import { Button } from '@/components/ui/button'
import { Field, Input } from '@/components/ui/field'
import { Form } from '@/components/ui/form'
import { Notice } from '@/components/ui/notice'
import type { Refused } from '@/lib/engine/refusal'
import { useHydrated } from './use-hydrated'

export interface EntryField<Name extends string> {
  name: Name
  label: string
  autoComplete: string
  type?: 'email' | 'password'
  hint?: string
  /** A value that is given, and cannot be changed. */
  fixed?: string
}

/** `submit` answers with the page to go to, if any. The browser holds the values, so a refusal leaves them as typed. */
export function EntryForm<Name extends string>({
  fields,
  submitLabel,
  submit,
}: {
  fields: readonly EntryField<Name>[]
  submitLabel: string
  submit: (values: Record<Name, string>) => Promise<string | null>
}): ReactNode {
  const form = useRef<HTMLFormElement>(null)
  const hydrated = useHydrated()
  const sending = useMutation<string | null, Refused, Record<Name, string>>({
    mutationFn: submit,
    networkMode: 'always',
    onSuccess: (path) => {
      if (path) location.replace(path)
    },
    onError: ({ refusal }) => {
      const control = form.current?.elements.namedItem(refusal.field ?? fields.at(-1)?.name ?? '')
      if (control instanceof HTMLElement) control.focus()
    },
  })
  const refusal = sending.error?.refusal
  return (
    <Form
      ref={form}
      method="post"
      noValidate
      className="space-y-4"
      onSubmit={(event) =>
        sending.mutate(Object.fromEntries(new FormData(event.currentTarget)) as Record<Name, string>)
      }
    >
      {fields.map(({ label, hint, fixed, ...input }, index) => (
        <Field
          key={input.name}
          label={label}
          hint={hint}
          error={refusal?.field === input.name ? refusal.message : null}
        >
          {(control) => (
            <Input
              {...control}
              {...input}
              defaultValue={fixed}
              readOnly={fixed !== undefined}
              required
              autoFocus={index === 0}
            />
          )}
        </Field>
      ))}
      {refusal && !fields.some(({ name }) => name === refusal.field) && <Notice tone="bad">{refusal.message}</Notice>}
      <Button
        type="submit"
        variant="primary"
        className="w-full"
        disabled={!hydrated}
        busy={sending.isPending || sending.isSuccess}
      >
        {submitLabel}
      </Button>
    </Form>
  )
}
