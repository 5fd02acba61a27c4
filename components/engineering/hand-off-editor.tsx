import type { ReactNode } from 'react'
import { InlineText } from '@/components/plan/fields/inline-text'
import { RowList } from '@/components/plan/fields/row-list'
import { useField } from '@/components/plan/fields/use-field'
import { Section } from '@/components/ui/section'
import { Time } from '@/components/ui/time'
import { HAND_OFF_PARTS, type HandOff, type HandOffLine, type HandOffPart } from '@/lib/engine/engineering/hand-off'
import { SECTION_NAMES } from '@/lib/engine/interview/topics'

const LINES: Record<HandOffPart, { noun: string; placeholder: string }> = {
  preferences: { noun: 'preference', placeholder: 'Such as “Use Python” or “Avoid Firebase”' },
  constraints: { noun: 'constraint', placeholder: 'Such as “A team of 10”, “Due next month” or “A small budget”' },
  confidentTopics: { noun: 'confident topic', placeholder: 'A topic that you are sure of' },
  doubtfulTopics: { noun: 'doubtful topic', placeholder: 'A topic that you are unsure of' },
  deferredQuestions: { noun: 'question', placeholder: 'A question that is still open' },
  guidance: { noun: 'guidance', placeholder: 'Such as “Keep it on our own server”' },
}

function Lines({ part, title }: { part: HandOffPart; title: string }): ReactNode {
  const bound = useField<HandOffLine[]>(`handOff.${part}`)
  const { noun, placeholder } = LINES[part]
  return (
    <Section title={title}>
      <RowList bound={bound} noun={noun} blank={() => ({ text: '', quote: null })}>
        {(line, { name, change }) => (
          <div className="mb-1 -ml-2 min-w-0 flex-1">
            <InlineText
              label={name}
              placeholder={placeholder}
              value={line.text}
              readOnly={bound.readOnly}
              onChange={(text) => change({ ...line, text })}
              onEnter={bound.save}
            />
            {line.quote && <p className="px-2.25 text-xs wrap-anywhere text-muted">“{line.quote}”</p>}
          </div>
        )}
      </RowList>
    </Section>
  )
}

export function HandOffEditor({ handOff: { at, section, trigger } }: { handOff: HandOff }): ReactNode {
  return (
    <>
      <div className="space-y-1 wrap-anywhere">
        <p>
          Switched <Time at={at} /> in “{SECTION_NAMES[section]}”,{' '}
          {trigger ? `when “${trigger.question}” got the answer “${trigger.answer}”.` : 'by hand.'}
        </p>
        <p className="text-muted">
          The recommendations follow any team size, deadline, budget or technology named under preferences, constraints
          or guidance. Correct what is wrong, then recommend again.
        </p>
      </div>
      {HAND_OFF_PARTS.map(({ part, name }) => (
        <Lines key={part} part={part} title={name} />
      ))}
    </>
  )
}
