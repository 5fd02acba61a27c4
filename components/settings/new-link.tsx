import type { ComponentProps, ReactNode } from 'react'
import { CopyButton } from '@/components/ui/copy-button'
import { Field, Input } from '@/components/ui/field'

/** A link that is shown this once. It starts with the browser's own origin, which is known to reach this server. */
export function NewLink({
  path,
  ...field
}: { path: string } & Omit<ComponentProps<typeof Field>, 'children'>): ReactNode {
  const url = location.origin + path
  return (
    <Field {...field}>
      {(control) => (
        <div className="flex gap-2">
          <Input {...control} readOnly value={url} className="font-mono" onFocus={(event) => event.target.select()} />
          <CopyButton text={url} autoFocus>
            Copy link
          </CopyButton>
        </div>
      )}
    </Field>
  )
}
