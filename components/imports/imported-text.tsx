import type { ReactNode } from 'react'
import { TickedText } from '@/components/tasks/task-marks'
import { Markdown } from '@/components/ui/markdown'

/** A table, a fence, a heading or bold. Other text may be no Markdown at all, and must keep its lines and its tags. */
const IS_MARKDOWN = /^ *(?:\|? ?:?-{3,}:? ?\||```|#{1,6} )|\*\*\w[^*\n]*\*\*/m

/** What another tool's file says of a task. */
export function ImportedText({ text }: { text: string }): ReactNode {
  return IS_MARKDOWN.test(text) ? (
    <Markdown text={text} />
  ) : (
    <p className="wrap-anywhere whitespace-pre-wrap">
      <TickedText text={text} />
    </p>
  )
}
