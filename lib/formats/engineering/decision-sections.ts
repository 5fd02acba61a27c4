import { MATTERS } from '@/lib/engine/engineering/areas'
import { approvedDecisions, decisionLabel, type ProposedDecision } from '@/lib/engine/engineering/engineering'
import { isBlank } from '@/lib/engine/limits'
import type { Plan } from '@/lib/engine/plan/plan'
import { inline } from '@/lib/formats/markdown/escape'
import { bullets, paragraphs, section } from '@/lib/formats/markdown/write'

const HEADING = 'Approved Decisions'

/** A paragraph under a bold label. Empty when there is nothing to say. */
export function labelled(label: string, text: string | null): string {
  return text === null || isBlank(text) ? '' : `**${label}:** ${inline(text.trim())}`
}

export function decisionTitle(decision: ProposedDecision): string {
  return `${decisionLabel(decision)}: ${MATTERS[decision.matter].name}`
}

/** The Scope's section: a line for each approved decision. */
export function decisionsInScope(plan: Plan): string {
  const lines = approvedDecisions(plan).map((each) => `**${decisionTitle(each)}.** ${inline(each.choice.trim())}`)
  return section(HEADING, bullets(lines))
}

/** The Design's section: each approved decision with its reason and consequences. */
export function decisionsInDesign(plan: Plan): string {
  const decisions = approvedDecisions(plan).map((each) =>
    paragraphs(
      `### ${decisionTitle(each)}`,
      labelled('Choice', each.choice),
      labelled('Reason', each.reason),
      labelled('Consequences', each.consequences),
    ),
  )
  return section(HEADING, paragraphs(...decisions))
}
