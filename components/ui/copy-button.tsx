'use client'

import { Check, Copy } from 'lucide-react'
import { useState, type ComponentProps, type ReactNode } from 'react'
import { toast } from 'sonner'
import { Button } from './button'

async function copy(text: string, beside: HTMLElement): Promise<void> {
  if (window.isSecureContext) return navigator.clipboard.writeText(text)
  // Plain http on a network has no clipboard API. The field goes beside the button, inside any focus trap.
  const field = Object.assign(document.createElement('textarea'), { value: text, className: 'sr-only' })
  beside.after(field)
  field.select()
  // eslint-disable-next-line @typescript-eslint/no-deprecated -- the only way to copy outside a secure context
  const copied = document.execCommand('copy')
  field.remove()
  beside.focus()
  if (!copied) throw new Error('The browser refused to copy.')
}

export function CopyButton({ text, children, ...props }: ComponentProps<typeof Button> & { text: string }): ReactNode {
  const [copied, setCopied] = useState(false)
  return (
    <Button
      icon={copied ? Check : Copy}
      onBlur={() => setCopied(false)}
      onClick={(event) => {
        copy(text, event.currentTarget).then(
          () => setCopied(true),
          () => toast.error('The browser would not copy. Select the text and copy it by hand.'),
        )
      }}
      {...props}
    >
      {copied ? 'Copied' : children}
    </Button>
  )
}
