import { klona } from 'klona/json'
import { z } from 'zod'
import { triageCommandSchemas, triageHandlers } from '@/lib/engine/board/triage-commands'
import { coherenceCommandSchemas, coherenceHandlers } from '@/lib/engine/coherence/coherence-commands'
import { followEdits } from '@/lib/engine/coherence/follow-edits'
import {
  relatedPlanChosen,
  replaced,
  type RelatedPlanChosen,
  type Replaced,
} from '@/lib/engine/discover/related-reports'
import { scopeCommandSchemas, scopeHandlers } from '@/lib/engine/discover/scope-commands'
import { advised, type Advised } from '@/lib/engine/engineering/advice-reports'
import { decisionCommandSchemas, decisionHandlers } from '@/lib/engine/engineering/decision-commands'
import { factsRead, type FactsRead } from '@/lib/engine/engineering/facts-commands'
import { checkInput, withoutSetAside } from '@/lib/engine/faults/check-input'
import { faultCommandSchemas, faultHandlers } from '@/lib/engine/faults/recover'
import { gateCommandSchemas, gateHandlers } from '@/lib/engine/gates/gate-commands'
import { justificationCommandSchemas, justificationHandlers } from '@/lib/engine/gates/justification-commands'
import { reopenOutdatedGates } from '@/lib/engine/gates/reopen'
import { runFinished, runProgressed, type RunFinished, type RunProgressed } from '@/lib/engine/gates/runs'
import { restored, type Restored } from '@/lib/engine/history/restore'
import {
  pullRequestCommandSchemas,
  pullRequestHandlers,
  pullRequestReportHandlers,
  type PullRequestReport,
} from '@/lib/engine/hosts/pull-request-commands'
import {
  ticketCommandSchemas,
  ticketHandlers,
  ticketLinked,
  type TicketLinked,
} from '@/lib/engine/hosts/ticket-commands'
import { importedAgain, type ImportedAgain } from '@/lib/engine/import/import-again'
import { absencesChecked, type AbsencesChecked } from '@/lib/engine/inbox/hand-back'
import { interviewCommandSchemas, interviewHandlers } from '@/lib/engine/interview/interview-commands'
import { suggestionAccepted, type SuggestionAccepted } from '@/lib/engine/llm/accept-suggestion'
import { outlastsEnding, publishCommandSchemas, publishHandlers } from '@/lib/engine/publishing/publish-commands'
import { publishReportHandlers, type PublishReport } from '@/lib/engine/publishing/publish-reports'
import { takeWaitingStatuses } from '@/lib/engine/publishing/take-statuses'
import { refuse, Refused, type Result } from '@/lib/engine/refusal'
import { reviewCommandSchemas, reviewHandlers } from '@/lib/engine/reviews/review-commands'
import { policyChanged, upholdSignOff, type PolicyChanged } from '@/lib/engine/reviews/sign-off'
import { learningCommandSchemas, learningHandlers } from '@/lib/engine/research/learning-commands'
import { searchCommandSchemas, searched, searchHandlers, type Searched } from '@/lib/engine/research/search-commands'
import { sameJson } from '@/lib/engine/same-json'
import { retargeted, type Retargeted } from '@/lib/engine/target/retarget'
import { commitCommandSchemas, commitHandlers, commitsRead, type CommitsRead } from '@/lib/engine/tasks/commit-commands'
import { finishWhenMerged } from '@/lib/engine/tasks/follow-merges'
import { agentHeard, type AgentHeard } from '@/lib/engine/tasks/leases'
import { omissionsFound, type OmissionsFound } from '@/lib/engine/tasks/omissions'
import { proposedWorkCommandSchemas, proposedWorkHandlers, recheckAcceptedWork } from '@/lib/engine/tasks/proposed-work'
import { taskCommandSchemas, taskHandlers } from '@/lib/engine/tasks/task-commands'
import { workCommandSchemas, workHandlers } from '@/lib/engine/tasks/work-commands'
import { arrangeCommandSchemas, arrangeHandlers } from '@/lib/engine/units/arrange-commands'
import { patchCommandSchemas, patchHandlers } from '@/lib/engine/units/patch-commands'
import { advanceCommandSchemas, advanceHandlers, proceed } from './advance'
import { draftCommandSchemas, drafted, draftFailed, draftHandlers, type Drafted, type DraftFailed } from './drafts'
import { citationsChecked, driftCommandSchemas, driftHandlers, type CitationsChecked } from './drift'
import { editCommandSchemas, editHandlers, noteFieldAuthors } from './edit-commands'
import { endingCommandSchemas, endingHandlers } from './ending-commands'
import { judgementCommandSchemas, judgementHandlers } from './judgement-commands'
import { escalateIfNeeded, paceCommandSchemas, paceHandlers } from './pace'
import type { Plan } from './plan'
import type { CommandContext, Decision, Turn } from './turn'
import { unitCommandSchemas, unitHandlers } from './unit-commands'

/** What a person can ask of a plan. */
export const commandSchema = z.discriminatedUnion('type', [
  ...editCommandSchemas,
  ...unitCommandSchemas,
  ...arrangeCommandSchemas,
  ...patchCommandSchemas,
  ...coherenceCommandSchemas,
  ...judgementCommandSchemas,
  ...draftCommandSchemas,
  ...advanceCommandSchemas,
  ...paceCommandSchemas,
  ...interviewCommandSchemas,
  ...gateCommandSchemas,
  ...justificationCommandSchemas,
  ...reviewCommandSchemas,
  ...taskCommandSchemas,
  ...workCommandSchemas,
  ...proposedWorkCommandSchemas,
  ...commitCommandSchemas,
  ...pullRequestCommandSchemas,
  ...ticketCommandSchemas,
  ...driftCommandSchemas,
  ...publishCommandSchemas,
  ...endingCommandSchemas,
  ...triageCommandSchemas,
  ...decisionCommandSchemas,
  ...scopeCommandSchemas,
  ...searchCommandSchemas,
  ...learningCommandSchemas,
  ...faultCommandSchemas,
])
export type Command = z.output<typeof commandSchema>
export type CommandInput = z.input<typeof commandSchema>

/** What the worker tells a plan. No request can carry one, so nobody can report their own gate as passed. */
export type Report =
  | Drafted
  | DraftFailed
  | Searched
  | RelatedPlanChosen
  | Replaced
  | Restored
  | Retargeted
  | ImportedAgain
  | SuggestionAccepted
  | PolicyChanged
  | RunProgressed
  | RunFinished
  | PublishReport
  | Advised
  | FactsRead
  | CitationsChecked
  | CommitsRead
  | PullRequestReport
  | TicketLinked
  | AgentHeard
  | OmissionsFound
  | AbsencesChecked

type Input = Command | Report
type InputOf = { [Each in Input as Each['type']]: Each }

const HANDLERS: { [Type in keyof InputOf]: (turn: Turn, input: InputOf[Type]) => void } = {
  ...editHandlers,
  ...unitHandlers,
  ...arrangeHandlers,
  ...patchHandlers,
  ...coherenceHandlers,
  ...judgementHandlers,
  ...draftHandlers,
  ...advanceHandlers,
  ...paceHandlers,
  ...interviewHandlers,
  ...gateHandlers,
  ...justificationHandlers,
  ...reviewHandlers,
  ...taskHandlers,
  ...workHandlers,
  ...proposedWorkHandlers,
  ...commitHandlers,
  ...pullRequestHandlers,
  ...pullRequestReportHandlers,
  ...ticketHandlers,
  ticketLinked,
  ...driftHandlers,
  ...publishHandlers,
  ...publishReportHandlers,
  ...endingHandlers,
  ...triageHandlers,
  ...decisionHandlers,
  advised,
  factsRead,
  ...scopeHandlers,
  ...searchHandlers,
  ...learningHandlers,
  ...faultHandlers,
  searched,
  relatedPlanChosen,
  replaced,
  drafted,
  draftFailed,
  runProgressed,
  runFinished,
  citationsChecked,
  commitsRead,
  agentHeard,
  omissionsFound,
  absencesChecked,
  restored,
  retargeted,
  importedAgain,
  suggestionAccepted,
  policyChanged,
}

function handle<Type extends keyof InputOf>(turn: Turn, type: Type, input: InputOf[Type]): void {
  HANDLERS[type](turn, input)
}

/** No gate reads tasks, and hashing what the gates do read would be most of a tick's cost on a wide plan. */
function movedOnlyTasks(before: Plan, after: Plan): boolean {
  return sameJson({ ...before, tasks: null, revision: null }, { ...after, tasks: null, revision: null })
}

/** What follows from a command or a report, or why it is refused. The plan that is passed in stays as it was. */
export function decide(before: Plan, input: Input, commandContext: CommandContext): Result<Decision> {
  const turn: Turn = { ...commandContext, plan: klona(before), events: [], jobs: [] }
  const { plan, actor, events, jobs } = turn
  try {
    if (actor && plan.status !== 'open' && input.type !== 'reopen' && !outlastsEnding(input.type)) {
      refuse('conflict', `This plan is ${plan.status}. Reopen it to change it.`)
    }
    const mayGoAhead = checkInput(turn, input.type)
    const intact = withoutSetAside(before, plan)
    if (mayGoAhead) handle(turn, input.type, input)
    followEdits(turn, intact, input.type)
    if (!movedOnlyTasks(before, plan)) reopenOutdatedGates(turn)
    recheckAcceptedWork(turn)
    upholdSignOff(turn, before, input.type)
    escalateIfNeeded(turn)
    proceed(turn)
    takeWaitingStatuses(turn)
    finishWhenMerged(turn)
    noteFieldAuthors(turn, before)
  } catch (error) {
    if (error instanceof Refused) return { ok: false, refusal: error.refusal }
    throw error
  }
  if (events.length > 0) {
    plan.updatedAt = turn.now
    if (actor && !plan.people.some(({ id }) => id === actor.id)) plan.people.push(actor)
  }
  return { ok: true, value: { plan, events, jobs } }
}
