import type { ComponentProps, ReactNode } from 'react'
import { CopyButton } from '@/components/ui/copy-button'
import { Field, Input } from '@/components/ui/field'

/** A link that is shown this once. One that is only a path gets the browser's own origin. */
export function NewLink({
  link,
  ...field
}: { link: string } & Omit<ComponentProps<typeof Field>, 'children'>): ReactNode {
  const url = new URL(link, location.origin).href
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
