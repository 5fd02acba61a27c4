import { clsx } from 'clsx'
import { useId, type ComponentProps, type KeyboardEvent, type ReactNode } from 'react'

const CONTROL =
  'min-w-0 rounded-md border border-line-strong bg-raised px-2.5 text-sm text-ink placeholder:text-muted focus-visible:-outline-offset-1 disabled:opacity-60 aria-invalid:border-bad'

export function Input({ className, ...props }: ComponentProps<'input'>): ReactNode {
  return <input className={clsx(CONTROL, 'h-8 w-full', className)} {...props} />
}

/** Grows with its text. */
export function Textarea({ className, ...props }: ComponentProps<'textarea'>): ReactNode {
  return (
    <textarea
      rows={3}
      className={clsx(CONTROL, 'block field-sizing-content max-h-[60vh] min-h-16 w-full resize-y py-1.5', className)}
      {...props}
    />
  )
}

export function submitOnModifiedEnter(event: KeyboardEvent<HTMLTextAreaElement>): void {
  if (event.key === 'Enter' && (event.metaKey || event.ctrlKey)) event.currentTarget.form?.requestSubmit()
}

export function Select({ className, ...props }: ComponentProps<'select'>): ReactNode {
  return <select className={clsx(CONTROL, 'h-8 max-w-full select-arrow pr-6', className)} {...props} />
}

interface ControlProps {
  id: string
  'aria-describedby': string | undefined
  'aria-invalid': true | undefined
}

/** `<Field label="Name">{(control) => <Input {...control} />}</Field>` */
export function Field({
  label,
  hint,
  error,
  className,
  children,
}: {
  label: string
  hint?: ReactNode
  error?: string | null
  className?: string
  children: (control: ControlProps) => ReactNode
}): ReactNode {
  const id = useId()
  const note = error ?? hint
  return (
    <div className={clsx('space-y-1.5', className)}>
      <label htmlFor={id} className="block font-medium">
        {label}
      </label>
      {children({ id, 'aria-describedby': note ? `${id}-note` : undefined, 'aria-invalid': error ? true : undefined })}
      {note && (
        <p
          id={`${id}-note`}
          role={error ? 'alert' : undefined}
          className={clsx('text-xs', error ? 'text-bad' : 'text-muted')}
        >
          {note}
        </p>
      )}
    </div>
  )
}
