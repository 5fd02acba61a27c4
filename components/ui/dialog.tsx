'use client'

import { clsx } from 'clsx'
import { X } from 'lucide-react'
import { Dialog as Primitive } from 'radix-ui'
import { createContext, use, useState, type ReactNode } from 'react'
import { IconButton } from './button'

const CENTRED = 'top-[10vh] left-1/2 max-h-[80vh] w-[calc(100%-2rem)] -translate-x-1/2 rounded-xl border'
const SHAPES = {
  narrow: `${CENTRED} max-w-lg`,
  wide: `${CENTRED} max-w-4xl`,
  drawer: 'inset-y-0 right-0 w-full max-w-xl border-l',
}

/** What must stay within reach while a dialog covers the page. */
export const DialogNotices = createContext<ReactNode>(null)

/** Open for as long as it is rendered. */
export function Dialog({
  title,
  description,
  shape = 'narrow',
  onClose,
  children,
}: {
  title: ReactNode
  description?: ReactNode
  shape?: keyof typeof SHAPES
  onClose: () => void
  children: ReactNode
}): ReactNode {
  // With no trigger of Radix's own, the focus would fall to the top of the page on closing.
  const [opener] = useState(() => (typeof document === 'undefined' ? null : document.activeElement))
  return (
    <Primitive.Root open onOpenChange={onClose}>
      <Primitive.Portal>
        <Primitive.Overlay data-scrim className="fixed inset-0 z-40 bg-scrim" onClick={onClose} />
        <Primitive.Content
          // The scrim's click closes it instead, which can be told from the end of the double click that opened it.
          onPointerDownOutside={(event) => event.preventDefault()}
          onCloseAutoFocus={() => {
            if (opener instanceof HTMLElement) opener.focus()
          }}
          {...(description ? {} : { 'aria-describedby': undefined })}
          className={clsx('fixed z-40 overflow-y-auto bg-raised p-5 shadow-pop outline-none', SHAPES[shape])}
        >
          <Primitive.Title className="pr-8 text-base font-semibold wrap-anywhere">{title}</Primitive.Title>
          {description && <Primitive.Description className="mt-1 text-muted">{description}</Primitive.Description>}
          <div className="mt-4 space-y-4">{children}</div>
          <div
            data-dialog-notices
            className="sticky -bottom-5 -mb-5 max-h-[45vh] space-y-2 overflow-y-auto bg-raised py-4 empty:hidden"
          >
            {use(DialogNotices)}
          </div>
          <Primitive.Close asChild>
            <IconButton label="Close" icon={X} className="absolute top-4 right-4" />
          </Primitive.Close>
        </Primitive.Content>
      </Primitive.Portal>
    </Primitive.Root>
  )
}

export function DialogActions({ children }: { children: ReactNode }): ReactNode {
  return <div className="flex flex-wrap justify-end gap-2">{children}</div>
}
