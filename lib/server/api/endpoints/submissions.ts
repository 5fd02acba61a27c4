import { z } from 'zod'
import { refuse, Refused } from '@/lib/engine/refusal'
import { verdictSchema, type Verdict } from '@/lib/engine/reviews/verdict'
import { targetFields } from '@/lib/engine/target/target'
import { endpoint, type ApiCall } from '@/lib/server/api/endpoint'
import { loadPlan, planField, waitField, waitForWorker, watchPlan } from '@/lib/server/api/plan-calls'
import { presentVerdict, standingFor } from '@/lib/server/api/present-verdict'
import { named, texts } from '@/lib/server/api/shapes'
import { readImport, startImport } from '@/lib/server/imports/import-plan'
import { submitPlan } from '@/lib/server/imports/submit-plan'
import { setPlanTarget } from '@/lib/server/plans/plan-target'
import { repositoryField, repositoryIdOf } from './repositories'

const findingShape = z.object({
  severity: z.enum(['error', 'warning']),
  line: z.int(),
  message: z.string(),
  suggestions: texts,
})

/** The verdict once no check runs and the plan is past the revision `after`, or when the time is up. */
async function verdictOn(call: ApiCall, key: string, seconds: number, after = -1): Promise<Verdict> {
  const loaded = await watchPlan(
    call,
    key,
    seconds,
    ({ plan, rules }) => plan.revision > after && standingFor(plan, rules.policy).status !== 'checking',
  )
  return presentVerdict(call, loaded)
}

export const submissionEndpoints = [
  endpoint({
    name: 'submit_plan',
    method: 'POST',
    path: '/submissions',
    scope: 'plan',
    creates: true,
    effects: { overwrites: true, repeatable: true, reaches: 'search-provider' },
    description:
      'Puts a plan that you wrote on the board, and checks it against the repository. Its steps become the tasks. If it is blocked, or a review asks for changes, mend the text and submit all of it again with plan set, which asks the reviewers again. While it is waiting, call read_verdict. Once it is ready, call claim_next_task.',
    fields: {
      markdown: z.string().describe('The whole plan, with the paths of the files that each step changes.'),
      plan: planField.optional().describe('The plan that this revises. The very same text again needs none.'),
      repository: repositoryField.describe('Its id or name. Not needed where the workspace has only one.'),
      ...targetFields,
      wait: waitField,
    },
    output: named(
      'Submission',
      verdictSchema.extend({ findings: z.array(findingShape).describe('What an audit of the text found.') }),
    ),
    async run(call, { markdown, plan: revised, repository, wait = call.defaultWait, ...wanted }) {
      const { workspace, idempotencyKey } = call
      const started = Date.now()
      const earlier = revised === undefined ? undefined : await loadPlan(call, revised)
      const repositoryId = await repositoryIdOf(call, repository ?? earlier?.repository.id)
      if (earlier && earlier.repository.id !== repositoryId)
        refuse('invalid', `Plan ${revised} is for ${earlier.repository.name}.`, { field: 'repository' })
      if (earlier && (wanted.targetBranch !== undefined || wanted.folders))
        await setPlanTarget.perform(call, { planId: earlier.plan.id, ...wanted })
      const { targetBranch = earlier?.plan.targetBranch, folders } = wanted
      const { id: importId } = await startImport.perform(call, { repositoryId, text: markdown, targetBranch, folders })
      const audit = await waitForWorker(
        call,
        async () => (await readImport.perform(call, { workspace, importId })).result,
      )
      if (!audit.ok) throw new Refused(audit.refusal)
      const { key } = await submitPlan.perform(call, { workspace, importId, planId: earlier?.plan.id, idempotencyKey })
      const findings = audit.value.findings
        .filter(({ code }) => code !== 'no-criterion')
        .map(({ severity, line, message, suggestions }) => ({ severity, line, message, suggestions }))
      return { ...(await verdictOn(call, key, wait - (Date.now() - started) / 1000)), findings }
    },
  }),
  endpoint({
    name: 'read_verdict',
    method: 'GET',
    path: '/plans/{plan}/verdict',
    scope: 'read',
    description:
      'Reads in short whether work on a plan can start: its check, its sign-off, and what its reviewers said. Given after and wait, it waits for news.',
    fields: {
      plan: planField,
      after: z.int().min(0).optional().describe('The revision that you last read.'),
      wait: waitField.describe('Seconds to wait for a check to end, and for a revision after that one.'),
    },
    output: named('Verdict', verdictSchema),
    run: (call, { plan, after, wait = call.defaultWait }) => verdictOn(call, plan, wait, after),
  }),
]
