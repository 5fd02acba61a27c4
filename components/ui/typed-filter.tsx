import { useState, type ComponentProps, type ReactNode } from 'react'
import { Input } from './field'

/** The address follows a moment behind the keys, so the field shows its own text until it is left. */
export function TypedFilter({
  value,
  onType,
  ...props
}: ComponentProps<typeof Input> & { value: string; onType: (text: string) => void }): ReactNode {
  const [draft, setDraft] = useState<string | null>(null)
  return (
    <Input
      {...props}
      value={draft ?? value}
      onBlur={() => setDraft(null)}
      onChange={(event) => {
        setDraft(event.target.value)
        onType(event.target.value)
      }}
    />
  )
}
