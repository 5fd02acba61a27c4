import { z } from 'zod'
import { gatesInReach } from '@/lib/engine/gates/standing'
import { refuse } from '@/lib/engine/refusal'
import { bumpVersion, fieldsOf } from './fields'
import { carriesOn } from './pace'
import { ARTIFACT_NAMES, ARTIFACT_OF, type ArtifactKind, type Draft } from './plan'
import { record, type Handlers, type Turn } from './turn'

const kindSchema = z.enum(Object.values(ARTIFACT_OF))

export const draftCommandSchemas = [
  z.object({ type: z.literal('draftAgain'), kind: kindSchema }),
  z.object({ type: z.literal('settleProposal'), kind: kindSchema, accept: z.boolean() }),
] as const

export function requestDraft(turn: Turn, kind: ArtifactKind): void {
  const jobId = turn.newId()
  turn.plan.drafting[kind] = { ...turn.plan.drafting[kind], jobId, failure: null, proposal: null }
  turn.jobs.push({ name: 'draft-artifact', kind, jobId })
}

function adopt({ plan }: Turn, { kind, artifact }: Draft, commit: string): void {
  Object.assign(plan, { [kind]: artifact })
  plan.drafting[kind] = { jobId: null, failure: null, proposal: null, commit }
  for (const field of fieldsOf(plan, kind)) bumpVersion(plan, field)
}

export const draftHandlers: Handlers<typeof draftCommandSchemas> = {
  draftAgain(turn, { kind }) {
    if (!gatesInReach(turn.plan).some((gate) => ARTIFACT_OF[gate] === kind)) {
      refuse('conflict', `The plan has not reached its ${ARTIFACT_NAMES[kind]} yet.`)
    }
    requestDraft(turn, kind)
    record(turn, 'draft.requested', `asked for a new draft of the ${ARTIFACT_NAMES[kind]}`, { kind })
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

export interface Drafted {
  type: 'drafted'
  jobId: string
  commit: string
  draft: Draft
}

export function drafted(turn: Turn, { jobId, commit, draft }: Drafted): void {
  const { kind } = draft
  const drafting = turn.plan.drafting[kind]
  if (drafting.jobId !== jobId) return
  const { plan } = turn
  if (plan[kind] === null) {
    adopt(turn, draft, commit)
    const isAwaited = plan.status === 'open' && plan.phase !== 'complete' && ARTIFACT_OF[plan.phase] === kind
    if (isAwaited && carriesOn(plan)) plan.advancing = true
  } else {
    plan.drafting[kind] = { ...drafting, jobId: null, proposal: { draft, commit } }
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
  const drafting = turn.plan.drafting[kind]
  if (drafting.jobId !== jobId) return
  turn.plan.drafting[kind] = { ...drafting, jobId: null, failure: message }
  record(turn, 'draft.failed', `could not draft the ${ARTIFACT_NAMES[kind]}. ${message}`, { kind })
}
