import type { GatePolicy } from '@/lib/engine/gates/gate'
import { nextStep } from '@/lib/engine/plan/next-step'
import type { Plan } from '@/lib/engine/plan/plan'
import type { Verdict } from '@/lib/engine/reviews/verdict'
import { readThreads } from '@/lib/server/comments/comments'
import { listOf, shortened } from '@/lib/text/wording'
import type { ApiCall } from './endpoint'
import { evidenceOf, loadPlan } from './plan-calls'
import { planUrl } from './present-plan'
import { presentSignOff } from './present-reviews'

const MOST_COMMENTS = 10
const COMMENT_CHARACTERS = 500

/** Its words name no tool, since a hook shows them to agents that may have none. */
export function standingFor(plan: Plan, policy: GatePolicy): Pick<Verdict, 'status' | 'message'> {
  const next = nextStep(plan, policy)
  const awaited = plan.reviewing.signOffDue?.awaited?.map(({ name }) => name) ?? []
  switch (next.step) {
    case 'ended':
      return {
        status: plan.status === 'done' ? 'done' : 'dropped',
        message: `It is ${plan.status}.${plan.endReason ? ` The reason: ${plan.endReason}` : ''}`,
      }
    case 'drafting':
    case 'running':
      return { status: 'checking', message: 'It is being checked against the repository.' }
    case 'blocked':
      return { status: 'blocked', message: next.block }
    case 'lacking':
      return { status: 'blocked', message: next.lacks.map(({ message }) => message).join(' ') }
    case 'draft-failed':
      return { status: 'blocked', message: next.failure }
    case 'awaiting-approval':
      return { status: 'waiting', message: 'A person must decide on a request to override its check.' }
    case 'sign-off':
      return {
        status: 'waiting',
        message: next.returned
          ? 'Its sign-off waits for the changes asked for.'
          : awaited.length > 0
            ? `It waits for a sign-off from ${listOf(awaited)}.`
            : 'It waits for a teammate’s sign-off.',
      }
    case 'checkpoint':
      return { status: 'waiting', message: `It paused for a person. ${next.reasons.join(' ')}` }
    case 'not-run':
    case 'ready':
      return { status: 'waiting', message: 'It waits for someone to check it and move it on.' }
    case 'tasks':
      return { status: 'ready', message: 'The work can start.' }
  }
}

async function openComments(call: ApiCall, key: string): Promise<Verdict['comments']> {
  const threads = await readThreads.perform(call, { workspace: call.workspace, key })
  return threads
    .flatMap(({ about, resolvedBy, comments }) => (resolvedBy ? [] : comments.map((each) => ({ ...each, about }))))
    .sort((a, b) => a.at.localeCompare(b.at))
    .slice(-MOST_COMMENTS)
    .map(({ author, about, text }) => ({ by: author.name, about, text: shortened(text, COMMENT_CHARACTERS) }))
}

export async function presentVerdict(
  call: ApiCall,
  { plan, rules: { policy } }: Awaited<ReturnType<typeof loadPlan>>,
): Promise<Verdict> {
  const { status, last } = plan.gates.deliver
  const isRefuted = status === 'checked' && (last?.refutedClaims ?? 0) > 0
  const refuted = isRefuted ? (await evidenceOf(call, plan, 'deliver')).refuted : []
  const signOff = presentSignOff(plan, policy)
  return {
    id: plan.key,
    url: planUrl(call.workspace, plan.key),
    revision: plan.revision,
    ...standingFor(plan, policy),
    needsSignOff: signOff.status !== 'not-required',
    signedOffBy: signOff.by && listOf(signOff.signers),
    targetBranch: plan.targetBranch,
    commit: last?.commit ?? null,
    refuted: refuted.map(({ path, intent, reason, suggestions: [best] }) => ({
      path,
      intent,
      reason: best ? `${reason} Perhaps ${best.intent} ${best.path}.` : reason,
    })),
    reviews: plan.reviewing.reviews.flatMap(({ id, by, verdict, note, lapsed }) =>
      lapsed ? [] : { id, by: by.name, verdict, note },
    ),
    comments: await openComments(call, plan.key),
  }
}
