import type { ReactNode } from 'react'
import { InField } from '@/components/presence/in-field'
import type { FieldHolding } from '@/lib/engine/plan/fields'
import { InlineText } from './inline-text'
import { useField } from './use-field'

export function TextField({
  field,
  label,
  placeholder,
  oneLine = false,
  autoFocus,
  className,
}: {
  field: FieldHolding<string>
  label: string
  placeholder?: string
  oneLine?: boolean
  autoFocus?: boolean
  className?: string
}): ReactNode {
  const { value, change, save, readOnly, refused } = useField<string>(field)
  return (
    <InField field={field}>
      <InlineText
        label={label}
        value={value}
        placeholder={readOnly ? 'Nothing written' : placeholder}
        readOnly={readOnly}
        autoFocus={autoFocus}
        aria-invalid={refused}
        className={className}
        onChange={change}
        onBlur={save}
        onEnter={oneLine ? save : undefined}
      />
    </InField>
  )
}
