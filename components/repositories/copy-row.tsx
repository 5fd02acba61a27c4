import type { ReactNode } from 'react'
import { CopyButton } from '@/components/ui/copy-button'
import { Field, Input } from '@/components/ui/field'

/** A value to take elsewhere. A `concealed` one shows only while it has the focus. */
export function CopyRow({
  label,
  value,
  hint,
  concealed = false,
}: {
  label: string
  value: string
  hint?: ReactNode
  concealed?: boolean
}): ReactNode {
  return (
    <Field label={label} hint={hint}>
      {(control) => (
        <div className="flex gap-2">
          <Input
            {...control}
            readOnly
            value={value}
            onFocus={(event) => event.currentTarget.select()}
            className={concealed ? 'font-mono not-focus:[-webkit-text-security:disc]' : 'font-mono'}
          />
          <CopyButton text={value}>
            Copy<span className="sr-only"> {label}</span>
          </CopyButton>
        </div>
      )}
    </Field>
  )
}
