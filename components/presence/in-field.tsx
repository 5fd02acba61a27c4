import { clsx } from 'clsx'
import type { ReactNode } from 'react'
import { useOthers } from './use-others'

/** Marks out a field: the others see when the focus is in it, and it shows who of them is there. */
export function InField({ field, children }: { field: string; children: ReactNode }): ReactNode {
  const names = useOthers()
    .filter(({ fields }) => fields.includes(field))
    .map(({ name }) => name)
  return (
    <div
      data-field={field}
      className={clsx(
        'relative w-full min-w-0 rounded-md',
        names.length > 0 && 'outline outline-accent/50 not-has-[>textarea]:outline-offset-4',
      )}
    >
      {children}
      {names.length > 0 && (
        <span className="pointer-events-none absolute -top-3 right-8 max-w-[60%] truncate rounded-sm bg-accent px-1.5 text-xs/4 font-medium text-on-accent">
          {names.join(', ')}
          <span className="sr-only"> {names.length === 1 ? 'is' : 'are'} in this field</span>
        </span>
      )}
    </div>
  )
}
