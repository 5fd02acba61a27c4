import { clsx } from 'clsx'
import type { ComponentProps, ReactNode } from 'react'

export const INLINE_CONTROL =
  'min-w-0 rounded-md border border-transparent bg-transparent px-2 py-1 placeholder:text-muted focus-visible:bg-raised focus-visible:-outline-offset-1 aria-invalid:border-bad'

/** Text that reads as part of the document and is edited where it stands. With `onEnter` it holds one line. */
export function InlineText({
  label,
  onChange,
  onEnter,
  className,
  ...props
}: Omit<ComponentProps<'textarea'>, 'onChange'> & {
  label: string
  onChange: (text: string) => void
  onEnter?: () => void
}): ReactNode {
  return (
    <textarea
      aria-label={label}
      // Only for browsers that cannot size a field by its content.
      rows={String(props.value)
        .split('\n')
        .reduce((rows, line) => rows + 1 + Math.floor(line.length / 80), 0)}
      className={clsx(
        INLINE_CONTROL,
        'block field-sizing-content w-full resize-none',
        !props.readOnly && 'hover:border-line-strong',
        className,
      )}
      onChange={({ target }) => onChange(onEnter ? target.value.replace(/\s*\n\s*/g, ' ') : target.value)}
      onKeyDown={(event) => {
        if (!onEnter || event.key !== 'Enter' || event.nativeEvent.isComposing) return
        event.preventDefault()
        if (!props.readOnly) onEnter()
      }}
      {...props}
    />
  )
}
