'use client'

import { clsx } from 'clsx'
import { MessageSquare } from 'lucide-react'
import { Popover } from 'radix-ui'
import { use, useEffect, useRef, useState, type ReactNode } from 'react'
import { buttonClass } from '@/components/ui/button'
import { countOf } from '@/lib/text/wording'
import { subjectKey, type Subject } from '@/lib/engine/comments/subject'
import { ThreadList } from './thread-list'
import { isOpen, ThreadsContext } from './threads-context'

const ON_HOVER =
  'group-focus-within/subject:opacity-100 group-hover/subject:opacity-100 data-[state=open]:opacity-100 pointer-fine:opacity-0'

interface Props {
  subject: Subject
  /** What to call the subject, such as "U2". */
  name: string
  /** Without comments, it shows only while the pointer or the focus is in its `group/subject`. */
  quiet?: boolean
}

function focusFirstField(content: HTMLElement | null): boolean {
  const field = content?.querySelector('textarea')
  field?.focus()
  field?.setSelectionRange(field.value.length, field.value.length)
  return Boolean(field)
}

/** Opens a subject's threads, and counts the comments of its open ones. Outside a plan's page it is not there. */
export function CommentButton({ subject, name, quiet = false }: Props): ReactNode {
  const threads = use(ThreadsContext)
  const content = useRef<HTMLDivElement>(null)
  const trigger = useRef<HTMLButtonElement>(null)
  const [side, setSide] = useState<'top' | 'bottom'>('bottom')
  const isLoaded = threads?.all !== undefined
  // It may have been opened before there was a field to focus.
  useEffect(() => {
    if (isLoaded) focusFirstField(content.current)
  }, [isLoaded])
  if (!threads) return null
  const count =
    threads.bySubject
      .get(subjectKey(subject))
      ?.filter(isOpen)
      .flatMap(({ comments }) => comments).length ?? 0
  // The box opens small and grows as one types, so it takes the roomier side from the start.
  const chooseSide = (isOpening: boolean): void => {
    if (isOpening)
      setSide((trigger.current?.getBoundingClientRect().top ?? 0) > window.innerHeight / 2 ? 'top' : 'bottom')
  }
  return (
    <Popover.Root onOpenChange={chooseSide}>
      <Popover.Trigger
        ref={trigger}
        aria-label={count > 0 ? `${countOf(count, 'comment')} on ${name}` : `Comment on ${name}`}
        className={buttonClass(
          { variant: 'ghost', size: 'sm' },
          clsx('px-1.5! tabular-nums', count > 0 ? 'gap-1! text-accent!' : quiet && ON_HOVER),
        )}
      >
        <MessageSquare aria-hidden className="size-3.5" />
        {count > 0 && count}
      </Popover.Trigger>
      <Popover.Portal>
        <Popover.Content
          ref={content}
          aria-label={`Comments on ${name}`}
          side={side}
          align="end"
          sideOffset={4}
          collisionPadding={8}
          onOpenAutoFocus={(event) => {
            if (focusFirstField(content.current)) event.preventDefault()
          }}
          // A dialog beneath would otherwise take these for scrolling of the page, which it forbids.
          onWheel={(event) => event.stopPropagation()}
          onTouchMove={(event) => event.stopPropagation()}
          className="z-50 max-h-(--radix-popover-content-available-height) w-96 max-w-[calc(100vw-1rem)] overflow-y-auto rounded-xl border bg-raised p-2 shadow-pop outline-none"
        >
          <ThreadList subject={subject} />
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  )
}
