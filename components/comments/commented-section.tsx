import type { ComponentProps, ReactNode } from 'react'
import { Section } from '@/components/ui/section'
import { isCommentedSection } from '@/lib/engine/comments/subject'
import { CommentButton } from './comment-button'

/** A section of an artifact. `id` is its entry in lib/engine/comments/subject.ts. */
export function CommentedSection({
  id,
  actions,
  ...props
}: ComponentProps<typeof Section> & { id: string }): ReactNode {
  return (
    <Section
      {...props}
      actions={
        <>
          {actions}
          {isCommentedSection(id) && <CommentButton subject={{ kind: 'section', id }} name={props.title} />}
        </>
      }
    />
  )
}
