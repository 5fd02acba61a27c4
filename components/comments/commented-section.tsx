import type { ComponentProps, ReactNode } from 'react'
import { StaleMentions } from '@/components/plan/coherence'
import { usePlace } from '@/components/plan/use-place'
import { Section } from '@/components/ui/section'
import { isCommentedSection } from '@/lib/engine/comments/subject'
import { CommentButton } from './comment-button'

/** A section of an artifact. `id` is its entry in lib/engine/comments/subject.ts. */
export function CommentedSection({
  id,
  actions,
  children,
  ...props
}: ComponentProps<typeof Section> & { id: string }): ReactNode {
  const { ref } = usePlace<HTMLDivElement>(id)
  return (
    <div ref={ref} className="scroll-mt-4 rounded-md">
      <Section
        {...props}
        actions={
          <>
            {actions}
            {isCommentedSection(id) && <CommentButton subject={{ kind: 'section', id }} name={props.title} />}
          </>
        }
      >
        <StaleMentions place={id} />
        {children}
      </Section>
    </div>
  )
}
