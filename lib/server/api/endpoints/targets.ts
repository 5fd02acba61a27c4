import { z } from 'zod'
import { refuse } from '@/lib/engine/refusal'
import { targetFields } from '@/lib/engine/target/target'
import { endpoint } from '@/lib/server/api/endpoint'
import { loadPlan, planField, settledPlan, waitField } from '@/lib/server/api/plan-calls'
import { named, planShape, texts } from '@/lib/server/api/shapes'
import { setPlanTarget } from '@/lib/server/plans/plan-target'
import { completeBranch } from '@/lib/server/repositories/branches'
import { repositoryField, repositoryIdOf } from './repositories'

export const targetEndpoints = [
  endpoint({
    name: 'list_branches',
    method: 'GET',
    path: '/repositories/{repository}/branches',
    scope: 'read',
    description: 'Lists up to 50 branches that a plan can target: the repository’s own, then the last changed.',
    fields: {
      repository: repositoryField.unwrap(),
      contains: z.string().max(200).default('').describe('A part of the name.'),
    },
    output: named('Branches', z.object({ branches: texts })),
    async run(call, { repository, contains: typed }) {
      const repositoryId = await repositoryIdOf(call, repository)
      return { branches: await completeBranch.perform(call, { repositoryId, typed }) }
    },
  }),
  endpoint({
    name: 'set_plan_target',
    method: 'POST',
    path: '/plans/{plan}/target',
    scope: 'plan',
    effects: { overwrites: true, repeatable: true },
    description:
      'Changes the branch that a plan is for, or the folders that it keeps to. What you leave out stays. Its gates become due again, and so does its sign-off.',
    fields: { plan: planField, ...targetFields, wait: waitField },
    output: planShape,
    async run(call, { plan, wait, ...target }) {
      if (target.targetBranch === undefined && !target.folders) refuse('invalid', 'Send targetBranch, folders or both.')
      await setPlanTarget.perform(call, { planId: (await loadPlan(call, plan)).plan.id, ...target })
      return settledPlan(call, plan, wait)
    },
  }),
]
