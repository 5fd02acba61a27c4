import { z } from 'zod'
import { GATES } from '@/lib/engine/gates/gate'
import { ticketUrlSchema } from '@/lib/engine/hosts/ticket'
import { questionIdSchema } from '@/lib/engine/interview/question-commands'
import { requiredText, typedText } from '@/lib/engine/limits'
import { modeSchema } from '@/lib/engine/plan/fields'
import { PHASES } from '@/lib/engine/plan/phases'
import { PACES } from '@/lib/engine/plan/plan'
import { MOST_REVIEWERS } from '@/lib/engine/reviews/review-commands'
import { targetFields } from '@/lib/engine/target/target'
import { endpoint } from '@/lib/server/api/endpoint'
import {
  actAndSettle,
  actOrAdvise,
  evidenceOf,
  loadPlan,
  planField,
  settledPlan,
  waitField,
} from '@/lib/server/api/plan-calls'
import {
  advanceCommand,
  answerCommand,
  gateField,
  gateInHand,
  reviewCommands,
  skipCommand,
} from '@/lib/server/api/plan-commands'
import { editCommands, editFields } from '@/lib/server/api/plan-edits'
import { evidenceShape } from '@/lib/server/api/present-evidence'
import { presentSummary } from '@/lib/server/api/present-plan'
import { eventsShape, planShape, plansShape } from '@/lib/server/api/shapes'
import { createPlan } from '@/lib/server/plans/create-plan'
import { eventFilters, listPlanEvents, listPlans, planFilters } from '@/lib/server/plans/list-plans'
import { repositoryField, repositoryIdOf } from './repositories'

const onPlan = { plan: planField, wait: waitField }

export const planEndpoints = [
  endpoint({
    name: 'list_plans',
    method: 'GET',
    path: '/plans',
    scope: 'read',
    description: 'Lists plans, newest first. Open plans in the phase complete are those with tasks to claim.',
    fields: { repository: repositoryField, ...planFilters },
    output: plansShape,
    async run(call, { repository, ...filters }) {
      const { workspace } = call
      const repositoryId = repository === undefined ? undefined : await repositoryIdOf(call, repository)
      const { items, nextCursor } = await listPlans.perform(call, { workspace, repositoryId, ...filters })
      return { items: items.map((plan) => presentSummary(workspace, plan, plan.repository)), nextCursor }
    },
  }),
  endpoint({
    name: 'create_plan',
    method: 'POST',
    path: '/plans',
    scope: 'plan',
    creates: true,
    effects: { reaches: 'search-provider' },
    description:
      'Starts a plan for a change, which Groundplan drafts from the repository. A plan goes through discover, define, develop and deliver to complete, with a gate after each phase that checks it against the code. Follow next.message in each result.',
    fields: {
      request: requiredText('A request').describe(
        'What should change, in plain words. One sentence is enough. Or only the number or URL of an issue on the repository’s code host.',
      ),
      ticket: ticketUrlSchema.optional().describe('The URL of its ticket, in any tracker.'),
      repository: repositoryField.describe('Its id or name. Not needed where the workspace has only one.'),
      mode: modeSchema.optional().describe('When the plan pauses: always, on a risk (smart, the default), or never.'),
      pace: z
        .enum(PACES)
        .optional()
        .describe('speed runs on to the design by itself, and is the default for a sentence or two.'),
      ...targetFields,
      wait: waitField,
    },
    output: planShape,
    async run(call, { request, repository, mode, pace = null, wait, ...rest }) {
      const [repositoryId, { idempotencyKey }] = [await repositoryIdOf(call, repository), call]
      const { key } = await createPlan.perform(call, { repositoryId, idempotencyKey, request, mode, pace, ...rest })
      return settledPlan(call, key, wait)
    },
  }),
  endpoint({
    name: 'read_plan',
    method: 'GET',
    path: '/plans/{plan}',
    scope: 'read',
    description:
      'Reads a plan: its scope, research, design, gates, reviews with their notes, and what to do next. Given wait, it also waits for a person who must approve.',
    fields: onPlan,
    output: planShape,
    run: (call, { plan, wait }) => settledPlan(call, plan, wait, wait ? ['wait', 'person'] : ['wait']),
  }),
  endpoint({
    name: 'edit_plan',
    method: 'PATCH',
    path: '/plans/{plan}',
    scope: 'plan',
    effects: { overwrites: true },
    description:
      'Edits the title, owner, priority or target date, the scope, the research, the design, its units or the delivery. Send only the fields to change, each part with the version that you read; a list replaces the whole list. All of it lands, or none. Editing what a gate has checked makes that gate due again.',
    fields: { ...onPlan, ...editFields },
    output: planShape,
    run: (call, { plan, wait, ...edits }) =>
      actAndSettle(call, plan, (found, _policy, members) => editCommands(found, edits, members, call.caller), wait),
  }),
  endpoint({
    name: 'answer_question',
    method: 'POST',
    path: '/plans/{plan}/answers',
    scope: 'plan',
    description:
      'Answers the plan’s open question, which fills in its scope. “yes” confirms the suggestion and “skip” puts the question off. Ask your user rather than guess.',
    fields: {
      ...onPlan,
      question: questionIdSchema.describe('The id of the plan’s question.'),
      text: requiredText('An answer'),
    },
    output: planShape,
    run: (call, { plan, wait, question, text }) =>
      actAndSettle(call, plan, () => [answerCommand(question, text)], wait),
  }),
  endpoint({
    name: 'ground_plan',
    method: 'POST',
    path: '/plans/{plan}/ground',
    scope: 'plan',
    effects: { reaches: 'search-provider' },
    description: 'Runs a gate without moving on: checks the plan against the repository, and names any wrong paths.',
    fields: { ...onPlan, gate: gateField },
    output: planShape,
    run: (call, { plan, wait, gate }) =>
      actAndSettle(call, plan, (found, policy) => [{ type: 'runGate', gate: gate ?? gateInHand(found, policy) }], wait),
  }),
  endpoint({
    name: 'read_evidence',
    method: 'GET',
    path: '/plans/{plan}/evidence/{gate}',
    scope: 'read',
    description:
      'Reads what a gate last found: its confidence and why, matching files and past changes, wrong paths with their fixes, files left out, and the impact.',
    fields: { plan: planField, gate: z.enum(GATES).describe('A gate is named for the phase that it leaves.') },
    output: evidenceShape,
    run: async (call, { plan, gate }) => evidenceOf(call, (await loadPlan(call, plan)).plan, gate),
  }),
  endpoint({
    name: 'advance_plan',
    method: 'POST',
    path: '/plans/{plan}/advance',
    scope: 'plan',
    effects: { reaches: 'search-provider' },
    description:
      'Runs the gates that are due and, if they let it through, moves the plan on and drafts its next phase.',
    fields: {
      ...onPlan,
      from: z.enum(PHASES).describe('The phase that you last read, so that a repeat cannot move two.'),
    },
    output: planShape,
    async run(call, { plan, wait, from }) {
      await actOrAdvise(call, plan, (found, policy) => [advanceCommand(found, policy, from)])
      return settledPlan(call, plan, wait)
    },
  }),
  endpoint({
    name: 'ask_for_skip',
    method: 'POST',
    path: '/plans/{plan}/skips',
    scope: 'plan',
    description:
      'Asks to go on without a gate. A mandatory gate stays shut until a person approves in the browser; any other is skipped at once, on the record. Mend the plan instead where you can.',
    fields: {
      ...onPlan,
      gate: gateField,
      reason: requiredText('A reason').describe('Why it is safe to go on without the gate.'),
    },
    output: planShape,
    run: (call, { plan, wait, gate, reason }) =>
      actAndSettle(
        call,
        plan,
        (found, policy) => [skipCommand(policy, gate ?? gateInHand(found, policy), reason)],
        wait,
      ),
  }),
  endpoint({
    name: 'ask_for_review',
    method: 'POST',
    path: '/plans/{plan}/review-requests',
    scope: 'plan',
    description:
      'Puts the plan in reviewers’ inboxes. Call it once you have made the changes that one asked for: it asks them again, and for the sign-off if that was sent back.',
    fields: {
      plan: planField,
      reviewers: z
        .array(z.string().max(200))
        .max(MOST_REVIEWERS)
        .default([])
        .describe('Members’ names. By default, those who asked for changes.'),
      note: typedText('A note').default('').describe('What you changed, or what they should look at.'),
    },
    output: planShape,
    async run(call, { plan, reviewers, note }) {
      const { approvers } = (await loadPlan(call, plan)).rules
      return actAndSettle(call, plan, (found) => reviewCommands(found, approvers, reviewers, note, call.caller), 0)
    },
  }),
  endpoint({
    name: 'publish_plan',
    method: 'POST',
    path: '/plans/{plan}/publish',
    scope: 'publish',
    effects: { repeatable: true, reaches: 'git-host' },
    description:
      'Commits the plan’s files to the branch groundplan/<plan id> and pushes it. See publishing in the result.',
    fields: {
      ...onPlan,
      pullRequest: z
        .boolean()
        .optional()
        .describe('Also opens a draft pull request, which then shows in pullRequests.'),
    },
    output: planShape,
    run: (call, { plan, wait, pullRequest }) =>
      actAndSettle(call, plan, () => [{ type: 'publish', pullRequest }], wait),
  }),
  endpoint({
    name: 'list_events',
    method: 'GET',
    path: '/plans/{plan}/events',
    scope: 'read',
    description: 'Lists who did what to a plan, oldest first.',
    fields: { plan: planField, ...eventFilters },
    output: eventsShape,
    run: async (call, { plan, ...filters }) =>
      listPlanEvents.perform(call, { planId: (await loadPlan(call, plan)).plan.id, ...filters }),
  }),
]
