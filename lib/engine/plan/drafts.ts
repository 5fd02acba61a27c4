import { z } from 'zod'
import { artifactProblem } from '@/lib/engine/faults/artifact-problem'
import { recordFault } from '@/lib/engine/faults/record-fault'
import { restoreRetries, stopPhase, takeRetry, warn, type Problem } from '@/lib/engine/faults/recover'
import type { GateId } from '@/lib/engine/gates/gate'
import { gatesInReach } from '@/lib/engine/gates/standing'
import { writeScope } from '@/lib/engine/interview/write-scope'
import { refuse } from '@/lib/engine/refusal'
import { startRecommendedSearches } from '@/lib/engine/research/search-commands'
import { sameJson } from '@/lib/engine/same-json'
import { bumpVersion, fieldsOf, findField } from './fields'
import { mergeDraft } from './merge-draft'
import { carriesOn } from './pace'
import { ARTIFACT_NAMES, ARTIFACT_OF, type ArtifactKind } from './phases'
import type { Draft, Plan } from './plan'
import { record, type Handlers, type Turn } from './turn'

const kindSchema = z.enum(Object.values(ARTIFACT_OF))

const PHASE_OF: Record<ArtifactKind, GateId> = {
  scope: 'discover',
  research: 'define',
  design: 'develop',
  delivery: 'deliver',
}

export const draftCommandSchemas = [
  z.object({
    type: z.literal('draftAgain'),
    kind: kindSchema,
    /** For a Design: a commit whose shape it copies. */
    from: z
      .string()
      .trim()
      .regex(/^[\da-f]{4,64}$/i, 'Give a commit’s id, or its first few characters, as git log shows it.')
      .optional(),
  }),
  z.object({ type: z.literal('settleProposal'), kind: kindSchema, accept: z.boolean() }),
] as const

export function requestDraft(turn: Turn, kind: ArtifactKind, from?: string): void {
  const jobId = turn.newId()
  turn.plan.drafting[kind] = { ...turn.plan.drafting[kind], jobId, failure: null, proposal: null }
  delete turn.plan.drafting[kind].follows
  delete turn.plan.drafting[kind].fromFailure
  if (from) turn.plan.drafting[kind].from = from
  else delete turn.plan.drafting[kind].from
  turn.jobs.push({ name: 'draft-artifact', kind, jobId })
}

/** A quick plan has no Draft again, so its Research and its untouched units are drafted anew when the Problem changes. */
export function redraftQuickPlan(turn: Turn, kind: 'research' | 'design'): void {
  const { plan } = turn
  const isFree = plan.drafting[kind].isAsDrafted && (kind === 'research' || plan.slicing !== 'created')
  // A first draft that is under way is of the old Problem.
  if (plan.pace !== 'speed' || !(plan[kind] ? isFree : plan.drafting[kind].jobId)) return
  requestDraft(turn, kind, (kind === 'design' && plan.design?.basis?.followed) || undefined)
  if (plan[kind]) plan.drafting[kind].follows = true
}

export function isRedrafting({ drafting }: Plan): boolean {
  return Object.values(drafting).some(({ jobId, follows }) => jobId !== null && follows)
}

function adopt(turn: Turn, draft: Draft, commit: string): void {
  const { plan } = turn
  const before = { ...plan }
  const { kind, artifact } = structuredClone(mergeDraft(plan, draft))
  Object.assign(plan, { [kind]: artifact })
  plan.drafting[kind] = { jobId: null, failure: null, proposal: null, commit, isAsDrafted: true }
  for (const field of fieldsOf(plan, kind))
    if (!sameJson(findField(before, field)?.value, findField(plan, field)?.value)) bumpVersion(plan, field)
  if (kind === 'scope') writeScope(turn, 'all')
}

export const draftHandlers: Handlers<typeof draftCommandSchemas> = {
  draftAgain(turn, { kind, from }) {
    if (from && kind !== 'design') refuse('invalid', 'Only a Design can start from a past change.')
    if (!gatesInReach(turn.plan).some((gate) => ARTIFACT_OF[gate] === kind)) {
      refuse('conflict', `The plan has not reached its ${ARTIFACT_NAMES[kind]} yet.`)
    }
    restoreRetries(turn, PHASE_OF[kind])
    requestDraft(turn, kind, from)
    const start = from ? `, starting from commit ${from.slice(0, 8)}` : ''
    record(turn, 'draft.requested', `asked for a new draft of the ${ARTIFACT_NAMES[kind]}${start}`, { kind })
  },

  settleProposal(turn, { kind, accept }) {
    const drafting = turn.plan.drafting[kind]
    const { proposal } = drafting
    if (!proposal) refuse('stale', 'Someone has already decided on this draft.')
    drafting.proposal = null
    if (!accept) {
      record(turn, 'draft.discarded', `kept the ${ARTIFACT_NAMES[kind]} as it was`, { kind })
      return
    }
    record(turn, 'draft.accepted', `replaced the ${ARTIFACT_NAMES[kind]} with a new draft`, {
      kind,
      before: turn.plan[kind],
    })
    adopt(turn, proposal.draft, proposal.commit)
  },
}

/** Tries again where a retry is left. Otherwise the phase stops, unless an earlier draft of its artifact stands. */
function recoverDraft(turn: Turn, kind: ArtifactKind, problem: Problem, mayRetry: boolean): void {
  const { plan } = turn
  const phase = PHASE_OF[kind]
  if (mayRetry && takeRetry(turn, phase, problem.trigger)) {
    const retry = { recovery: 'Groundplan tried again.', suggestion: 'Wait for the new draft.' }
    recordFault(turn, { ...problem, ...retry, phase, outcome: 'recovered' })
    const { follows, from } = plan.drafting[kind]
    requestDraft(turn, kind, from)
    if (follows) plan.drafting[kind].follows = true
  } else if (plan[kind] === null) {
    stopPhase(turn, phase, problem)
  } else {
    plan.drafting[kind].jobId = null
    const recovery = `The ${ARTIFACT_NAMES[kind]} stays as it was.`
    warn(turn, { ...problem, phase, recovery, suggestion: 'Choose Draft again once the cause is mended.' })
  }
}

export interface Drafted {
  type: 'drafted'
  jobId: string
  commit: string
  draft: Draft
  /** Whether a search provider is set. */
  canSearch?: boolean
}

export function drafted(turn: Turn, { jobId, commit, draft, canSearch }: Drafted): void {
  const { kind } = draft
  const drafting = turn.plan.drafting[kind]
  if (drafting.jobId !== jobId) return
  const flaw = artifactProblem(kind, draft.artifact)
  if (flaw) {
    recoverDraft(turn, kind, flaw, flaw.mayRedo)
    return
  }
  const { plan } = turn
  if (plan[kind] === null) {
    adopt(turn, draft, commit)
    if (kind === 'research' && canSearch) startRecommendedSearches(turn)
    const isAwaited = plan.status === 'open' && plan.phase !== 'complete' && ARTIFACT_OF[plan.phase] === kind
    if (isAwaited && carriesOn(plan)) plan.advancing = true
  } else if (drafting.follows) {
    drafting.jobId = null
    if (!drafting.isAsDrafted) return
    adopt(turn, draft, commit)
    if (kind === 'research') redraftQuickPlan(turn, 'design')
  } else {
    plan.drafting[kind] = { ...drafting, jobId: null, proposal: { draft: mergeDraft(plan, draft), commit } }
  }
  record(turn, 'draft.written', `drafted the ${ARTIFACT_NAMES[kind]} from commit ${commit.slice(0, 7)}`, {
    kind,
    commit,
  })
}

export interface DraftFailed {
  type: 'draftFailed'
  kind: ArtifactKind
  jobId: string
  message: string
}

export function draftFailed(turn: Turn, { kind, jobId, message }: DraftFailed): void {
  if (turn.plan.drafting[kind].jobId !== jobId) return
  const drafting = turn.plan.drafting[kind]
  // A mistyped commit is no fault of the plan, so it is answered where it was typed.
  if (drafting.from && turn.plan[kind]) {
    Object.assign(drafting, { jobId: null, fromFailure: message })
    return
  }
  recoverDraft(turn, kind, { step: `draft the ${ARTIFACT_NAMES[kind]}`, kind: 'storage', trigger: message }, true)
}
