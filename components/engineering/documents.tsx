import type { ReactNode } from 'react'
import { Badge, type Tone } from '@/components/ui/badge'
import { Section } from '@/components/ui/section'
import { listOf } from '@/lib/text/wording'
import { MATTERS } from '@/lib/engine/engineering/areas'
import {
  gapOutcome,
  KNOWN_HEADINGS,
  WEIGHT_NAMES,
  type Diagnosis,
  type Gap,
  type ProposedDecision,
  type Recommendation,
} from '@/lib/engine/engineering/engineering'
import { CitationLink } from './cited-text'
import { ConfidenceRow, OtherWays, OverEngineering, ReasonRows, Row, Rows } from './grounds'

const TONES: Record<Gap['weight'], Tone> = { HIGH: 'warn', MEDIUM: 'accent', LOW: 'neutral' }

export function DiagnosisDocument({
  diagnosis: { summary, known, gaps, leftOut },
  decisions,
}: {
  diagnosis: Diagnosis
  decisions: ProposedDecision[]
}): ReactNode {
  return (
    <>
      <p>{summary}</p>
      {gaps.length > 0 && (
        <Section title="What is missing">
          <ul className="divide-y rounded-lg border">
            {gaps.map((gap, index) => (
              <li key={index} className="space-y-0.5 p-3">
                <p className="flex flex-wrap items-center gap-x-2">
                  <span className="font-medium wrap-anywhere">{gap.topic}</span>
                  <Badge tone={TONES[gap.weight]}>{WEIGHT_NAMES[gap.weight]}</Badge>
                  <span className="ml-auto text-xs text-muted">{gapOutcome(gap, decisions)}</span>
                </p>
                <p className="wrap-anywhere text-muted">{gap.why}</p>
              </li>
            ))}
          </ul>
        </Section>
      )}
      {KNOWN_HEADINGS.filter(({ source }) => known.some((each) => each.source === source)).map(
        ({ source, heading }) => (
          <Section key={source} title={`Known ${heading.toLowerCase()}`}>
            <Rows>
              {known
                .filter((each) => each.source === source)
                .map(({ topic, text, citations }, index) => (
                  <Row key={index} label={topic}>
                    {text}
                    <span className="flex flex-wrap gap-x-3">
                      {citations.map((citation, at) => (
                        <CitationLink key={at} citation={citation} />
                      ))}
                    </span>
                  </Row>
                ))}
            </Rows>
          </Section>
        ),
      )}
      {leftOut.length > 0 && (
        <Section title="Left out">
          <p className="text-muted">Nothing said so far calls for a decision on: {listOf(leftOut, leftOut.length)}.</p>
        </Section>
      )}
    </>
  )
}

export function RecommendationDocument({ recommendations }: { recommendations: Recommendation[] }): ReactNode {
  return recommendations.map((each) => (
    <Section key={each.matter} title={MATTERS[each.matter].name} hint={MATTERS[each.matter].question}>
      <Rows>
        <Row label="Choice">
          <span className="font-medium">{each.choice}</span>
        </Row>
        <ReasonRows of={each} />
        <ConfidenceRow of={each} />
        <Row label="Alternatives">
          <OtherWays ways={each.alternatives} />
        </Row>
      </Rows>
      <OverEngineering of={each} />
    </Section>
  ))
}
