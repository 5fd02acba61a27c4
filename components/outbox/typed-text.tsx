import type { ReactNode } from 'react'

/** By a change's type, or the kind in a kept text's key. */
const NAMES: Partial<Record<string, string>> = {
  edit: 'An edit',
  rewriteDesign: 'The Design’s Markdown',
  design: 'The Design’s Markdown',
  addComment: 'A comment',
  editComment: 'A comment',
  comment: 'A comment',
  answerQuestion: 'An answer',
  answer: 'An answer',
  justify: 'A justification',
  justification: 'A justification',
  review: 'A review note',
  signOff: 'A review note',
  requestReview: 'A review request',
  reason: 'A reason',
  learning: 'A learning',
  split: 'Part of a criterion',
  decision: 'A decision',
  request: 'A new plan',
  check: 'Text to find code for',
}

export function nameOf(kind: string, otherwise = 'A change'): string {
  return NAMES[kind] ?? otherwise
}

/** Any field's value as a person would read it: a line a row, with internal ids left out. */
export function asText(value: unknown): string {
  if (Array.isArray(value)) return value.map(asText).join('\n')
  if (typeof value !== 'object' || value === null) return String(value)
  return Object.entries(value)
    .filter(([key, part]) => key !== 'id' && typeof part === 'string')
    .sort(([a], [b]) => a.localeCompare(b))
    .map(([, part]) => String(part))
    .join(' · ')
}

export function TypedText({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <figure
      aria-label={label}
      tabIndex={0}
      className="max-h-40 overflow-y-auto rounded border bg-raised p-2 wrap-anywhere whitespace-pre-wrap"
    >
      {children}
    </figure>
  )
}
