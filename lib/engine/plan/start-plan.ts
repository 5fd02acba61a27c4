import { titleOf } from '@/lib/engine/assessment/title'
import type { Gate } from '@/lib/engine/gates/gate'
import { pointsToTicket } from '@/lib/engine/hosts/ticket'
import { ticketHandlers } from '@/lib/engine/hosts/ticket-commands'
import { startSurvey } from '@/lib/engine/interview/interview-commands'
import { requiredText } from '@/lib/engine/limits'
import { neverPublished } from '@/lib/engine/publishing/publishing'
import { NO_REVIEWS } from '@/lib/engine/reviews/review'
import { targetOf } from '@/lib/engine/target/target'
import { FORMAT_VERSION } from '@/lib/engine/upgrade/steps'
import { requestDraft } from './drafts'
import type { Person } from './person'
import type { Drafting, Plan } from './plan'
import { record, type CommandContext, type Decision, type Turn } from './turn'

const hasWords = (text: string): boolean => /\p{L}/u.test(text)
const SAY_IN_WORDS = 'Say in words what should change. One sentence is enough.'

export const requestSchema = requiredText('A request').refine(hasWords, SAY_IN_WORDS)

/** A request, or the number or address of the issue that holds it. */
export const requestOrIssueSchema = requiredText('A request').refine(
  (text) => hasWords(text) || pointsToTicket(text),
  SAY_IN_WORDS,
)

function pendingGate(): Gate {
  return { status: 'pending', hash: null, run: null, last: null, was: null, skip: null }
}

function undrafted(): Drafting {
  return { jobId: null, failure: null, commit: null, proposal: null }
}

export function planKey(day: string, number: number): string {
  return `${day}-${String(number).padStart(3, '0')}`
}

type Opening = Pick<Plan, 'key' | 'request' | 'mode' | 'pace' | 'targetBranch' | 'folders'>

export function blankPlan(
  { key, request, mode, pace, ...target }: Opening,
  { actor, now, newId }: Pick<CommandContext, 'now' | 'newId'> & { actor: Person },
): Plan {
  return {
    formatVersion: FORMAT_VERSION,
    id: newId(),
    key,
    revision: 0,
    title: titleOf(request),
    request,
    ...targetOf(target),
    createdBy: actor,
    createdAt: now,
    updatedAt: now,
    people: [actor],
    ownerId: actor.id,
    priority: 'none',
    targetDate: null,
    status: 'open',
    endReason: null,
    phase: 'discover',
    mode,
    pace,
    escalatedBecause: null,
    scope: null,
    research: null,
    design: null,
    delivery: null,
    drafting: { scope: undrafted(), research: undrafted(), design: undrafted(), delivery: undrafted() },
    leftBehind: { names: [], words: [] },
    fieldVersions: {},
    fieldAuthors: {},
    gates: { discover: pendingGate(), define: pendingGate(), develop: pendingGate(), deliver: pendingGate() },
    justifications: [],
    advancing: false,
    checkpoint: null,
    baselineCommit: null,
    slicing: 'unasked',
    tasks: [],
    citations: [],
    publishing: neverPublished(),
    taskDrafts: {},
    commits: [],
    reviewing: structuredClone(NO_REVIEWS),
    relatedChoices: [],
    takesGenericGuidance: false,
    savedLearnings: [],
    faults: { retried: [], warnings: [] },
    interview: null,
    facts: { jobId: null, failure: null, found: [] },
    engineering: null,
    origin: null,
  }
}

export function startPlan(
  { survey, ticket, ...opening }: Opening & { survey?: boolean; ticket?: string },
  commandContext: CommandContext & { actor: Person },
): Decision {
  const { request, mode, pace } = opening
  const plan = blankPlan(opening, commandContext)
  const turn: Turn = { ...commandContext, plan, events: [], jobs: [] }
  record(turn, 'plan.created', `started the plan “${plan.title}”`, { request, mode, pace, ...targetOf(plan) })
  if (ticket !== undefined) ticketHandlers.setTicket(turn, { type: 'setTicket', url: ticket })
  requestDraft(turn, 'scope')
  if (survey) startSurvey(turn)
  return { plan, events: turn.events, jobs: turn.jobs }
}
