import { Eye, Pencil } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { CommentedSection } from '@/components/comments/commented-section'
import { InField } from '@/components/presence/in-field'
import { Button } from '@/components/ui/button'
import { Markdown } from '@/components/ui/markdown'

import type { FieldHolding } from '@/lib/engine/plan/fields'
import { TextField } from './text-field'
import { useField } from './use-field'

interface Props {
  field: FieldHolding<string>
  title: string
  hint?: ReactNode
  placeholder: string
}

export function TextSection({ field, title, hint, placeholder }: Props): ReactNode {
  return (
    <CommentedSection id={field} title={title} hint={hint}>
      <div className="-mx-2">
        <TextField field={field} label={title} placeholder={placeholder} />
      </div>
    </CommentedSection>
  )
}

/** Rendered until someone edits it. An empty one opens ready for typing. */
export function MarkdownSection({ field, title, hint, placeholder }: Props): ReactNode {
  const { value, readOnly, refused } = useField<string>(field)
  const [wantsToEdit, setWantsToEdit] = useState(value === '')
  const editing = !readOnly && (wantsToEdit || refused)
  const toggle = !readOnly && (value !== '' || !editing) && (
    <Button
      size="sm"
      variant="ghost"
      icon={editing ? Eye : Pencil}
      aria-label={`${editing ? 'Preview' : 'Edit'} ${title.toLowerCase()}`}
      onClick={() => setWantsToEdit(!editing)}
    >
      {editing ? 'Preview' : 'Edit'}
    </Button>
  )
  return (
    <CommentedSection id={field} title={title} hint={hint} actions={toggle}>
      {editing && (
        <TextField field={field} label={title} placeholder={placeholder} className="min-h-16 border-line-strong!" />
      )}
      {!editing && (
        <InField field={field}>
          {value === '' ? <p className="text-muted">Nothing written</p> : <Markdown text={value} />}
        </InField>
      )}
    </CommentedSection>
  )
}
