import { MATTERS } from '@/lib/engine/engineering/areas'
import {
  alternativesTo,
  gapOutcome,
  KNOWN_HEADINGS,
  statusOf,
  WEIGHT_NAMES,
  type Advice,
  type Engineering,
  type OtherWay,
  type ProposedDecision,
} from '@/lib/engine/engineering/engineering'
import { placeOf } from '@/lib/engine/engineering/facts'
import { HAND_OFF_PARTS, type HandOff } from '@/lib/engine/engineering/hand-off'
import { isBlank } from '@/lib/engine/limits'
import type { Plan } from '@/lib/engine/plan/plan'
import { inline, leading } from '@/lib/formats/markdown/escape'
import { writeTable } from '@/lib/formats/markdown/table'
import { bullets, markdownFile, paragraphs, section } from '@/lib/formats/markdown/write'
import type { PlanFile } from '@/lib/formats/plan-file'
import { listOf } from '@/lib/text/wording'
import { decisionTitle, labelled } from './decision-sections'

function handOffMarkdown(plan: Plan, handOff: HandOff): string {
  const { at, section: phase, trigger } = handOff
  const parts = HAND_OFF_PARTS.map(({ part, name }) => {
    const lines = handOff[part]
      .filter(({ text }) => !isBlank(text))
      .map(({ text, quote }) => `${leading(text.trim())}${quote ? ` — “${inline(quote)}”` : ''}`)
    return section(name, bullets(lines), 'None.')
  })
  return markdownFile(
    { generated: at, phase_at_switch: phase, cliff_trigger: trigger?.answer ?? null },
    `Hand-off: ${inline(plan.title)}`,
    [
      trigger ? `The switch came at the question “${inline(trigger.question)}”` : 'The switch was made by hand.',
      ...parts,
    ],
  )
}

function document(plan: Plan, { commit }: Advice, title: string, sections: string[]): string {
  const type = title.toLowerCase().replace(' ', '-')
  return markdownFile({ type, 'plan-id': plan.key, commit }, `${title}: ${inline(plan.title)}`, sections)
}

function diagnosisMarkdown(plan: Plan, advice: Advice, decisions: ProposedDecision[]): string {
  const { summary, known, gaps, leftOut } = advice.diagnosis
  const bySource = KNOWN_HEADINGS.map(({ source, heading }) => {
    const lines = known
      .filter((each) => each.source === source)
      .map(({ topic, text, citations }) => {
        const places = citations.length > 0 ? ` (${citations.map(placeOf).join('; ')})` : ''
        return `**${inline(topic)}:** ${inline(text + places)}`
      })
    return lines.length > 0 && `### ${heading}\n\n${bullets(lines)}`
  })
  const rows = gaps.map((gap) => [gap.topic, WEIGHT_NAMES[gap.weight], gap.why, gapOutcome(gap, decisions)].map(inline))
  return document(plan, advice, 'Diagnosis', [
    inline(summary),
    section('What is known', paragraphs(...bySource)),
    section(
      'What is missing',
      rows.length > 0 ? writeTable(['Gap', 'When', 'Why it matters', 'Next'], rows) : '',
      'Nothing that the recommendations depend on.',
    ),
    section(
      'Left out',
      leftOut.length > 0 ? `Nothing said so far calls for a decision on: ${listOf(leftOut, leftOut.length)}.` : '',
    ),
  ])
}

function wayName({ name, overEngineered }: OtherWay): string {
  return `${inline(name)}${overEngineered ? ' (over-engineering for this team)' : ''}`
}

function recommendationMarkdown(plan: Plan, advice: Advice): string {
  const sections = advice.recommendations.map((each) =>
    section(
      `${MATTERS[each.matter].name}: ${MATTERS[each.matter].question}`,
      paragraphs(
        labelled('Choice', each.choice),
        labelled('Why', each.reason),
        labelled('Trade-off', each.consequences),
        labelled('Over-engineering', each.overEngineering),
        labelled('Confidence', `${each.confidence}. ${each.confidenceReason}`),
        writeTable(
          ['Alternative', 'For', 'Against'],
          each.alternatives.map((way) => [wayName(way), inline(way.gain), inline(way.cost)]),
        ),
      ),
    ),
  )
  return document(plan, advice, 'Recommendation', sections.length > 0 ? sections : ['Nothing is open.'])
}

function statusLine(decision: ProposedDecision): string {
  const { verdict, editedBy } = decision
  const status = verdict
    ? `${statusOf(decision)} by ${verdict.by.name} on ${verdict.at.slice(0, 10)}`
    : 'awaiting approval'
  return editedBy ? `${status}; edited by ${editedBy.name}` : status
}

function proposalMarkdown(plan: Plan, advice: Advice, decisions: ProposedDecision[]): string {
  const sections = decisions.map((each) =>
    section(
      decisionTitle(each),
      paragraphs(
        labelled('Status', statusLine(each)),
        labelled('Rejected because', each.verdict?.reason ?? null),
        labelled('Context', each.context),
        labelled('Choice', each.choice),
        labelled('Reason', each.reason),
        labelled('Consequences', each.consequences),
        labelled('Over-engineering', each.overEngineering),
        `**Alternatives, and what speaks against them:**\n\n${bullets(alternativesTo(each).map((way) => `${wayName(way)}. ${inline(way.cost)}`))}`,
      ),
    ),
  )
  return document(
    plan,
    advice,
    'Engineering proposal',
    sections.length > 0 ? sections : ['There is nothing to decide.'],
  )
}

function contentsOf(plan: Plan, { handOff, advice, decisions }: Engineering): Record<string, string> {
  return {
    'surveyor-context.md': handOffMarkdown(plan, handOff),
    ...(advice && {
      'DIAGNOSIS.md': diagnosisMarkdown(plan, advice, decisions),
      'RECOMMENDATION.md': recommendationMarkdown(plan, advice),
      'ENGINEERING-PROPOSAL.md': proposalMarkdown(plan, advice, decisions),
    }),
  }
}

/** The hand-off and, once they are written, engineering mode's three documents. */
export function engineeringFiles(plan: Plan): PlanFile[] {
  return Object.entries(plan.engineering ? contentsOf(plan, plan.engineering) : {}).map(([name, content]) => ({
    path: `docs/plans/.interview/${plan.key}/${name}`,
    content,
  }))
}
